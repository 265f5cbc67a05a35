"""Prints one input. The judge passes a seed, and a size from 1 (smallest) to 100 (largest)."""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
print(size)
print(*(random.randint(-1000, 1000) for _ in range(size)))
