# Is wrong when the largest value comes twice.
def second_largest(numbers):
    return sorted(numbers)[-2] if len(numbers) > 1 else None
