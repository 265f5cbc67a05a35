"""Prints one call. The judge passes a seed, and a size from 1 (smallest) to 100 (largest)."""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
print(f"second_largest({[random.randint(-size, size) for _ in range(size + 1)]})")
