"""Students get this file in their kit, because it is called public."""

import unittest

from stack import Stack


class Basics(unittest.TestCase):
    def test_pop_returns_what_was_pushed(self) -> None:
        stack = Stack()
        stack.push(1)
        self.assertEqual(stack.pop(), 1)
