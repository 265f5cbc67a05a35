"""Makes unittest's tests of the instructor's doctests."""

import ast
import doctest
import importlib
import io
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# A copy of a starter's module. Its examples count, whatever the student's docstrings say.
DOCSTRINGS = ".docstrings"


class Runner(doctest.DocTestRunner):
    """Keeps the first failure. The later examples still run, as later tests may build on them."""

    error: BaseException | None = None

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        wanted, got = (text.strip() or "nothing" for text in (example.want, got))
        said = f"{example.source.strip()}: expected {wanted}, but got {got}"
        self.error = self.error or AssertionError(said)

    def report_unexpected_exception(self, out: Any, test: Any, example: Any, exc_info: Any) -> None:
        self.error = self.error or exc_info[1]


class Examples(unittest.TestCase):
    def __init__(self, name: str, examples: list[doctest.Example], names: dict[str, Any]) -> None:
        super().__init__()
        self.name, self.examples, self.names = name, examples, names

    def id(self) -> str:
        return self.name

    def runTest(self) -> None:
        test = doctest.DocTest(self.examples, {}, self.name, None, None, None)
        test.globs = self.names
        runner = Runner(verbose=False)
        if not runner.run(test, out=io.StringIO().write, clear_globs=False).attempted:
            self.skipTest("every example is skipped")
        if runner.error:
            raise runner.error


def in_text(path: str, text: str) -> Iterator[Examples]:
    """Each paragraph is a test, with those before it that only set things up."""
    names = {"__name__": "__main__", "__file__": path}
    paragraphs: list[list[doctest.Example]] = [[]]
    for part in doctest.DocTestParser().parse(text, path):
        if isinstance(part, doctest.Example):
            paragraphs[-1].append(part)
        elif part and any(it.want or it.source.startswith("assert") for it in paragraphs[-1]):
            paragraphs.append([])
    for examples in filter(None, paragraphs):
        yield Examples(f"line {examples[0].lineno + 1}", examples, names)


def in_docstrings(node: ast.AST, name: str, names: dict[str, Any]) -> Iterator[Examples]:
    if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
        name = f"{name}.{getattr(node, 'name', '')}".strip(".")
        if examples := doctest.DocTestParser().get_examples(ast.get_docstring(node, False) or ""):
            yield Examples(name or "module", examples, dict(names))
        if isinstance(node, (ast.Module, ast.ClassDef)):
            for child in node.body:
                yield from in_docstrings(child, name, names)


def tests_in(path: str) -> Iterator[Examples]:
    text = Path(path).read_text("utf-8-sig")
    if not path.endswith(DOCSTRINGS):
        return in_text(path, text)
    return in_docstrings(ast.parse(text), "", vars(importlib.import_module(Path(path).stem)))
