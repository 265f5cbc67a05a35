import unittest

from stack import Stack


class Edges(unittest.TestCase):
    def test_the_newest_comes_first(self) -> None:
        stack = Stack()
        stack.push(1)
        stack.push(2)
        self.assertEqual([stack.pop(), stack.pop()], [2, 1])

    def test_an_empty_stack_raises(self) -> None:
        self.assertRaises(IndexError, Stack().pop)
