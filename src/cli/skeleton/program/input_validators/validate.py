"""Exits with 42 if standard input is a legal input, and in any other way if it is not."""

import sys

first, second = sys.stdin.read().splitlines()
numbers = [int(word) for word in second.split()]
assert 1 <= int(first) == len(numbers) <= 100, "n must count the numbers, from 1 to 100"
assert all(abs(number) <= 1000 for number in numbers), "a number is out of range"
sys.exit(42)
