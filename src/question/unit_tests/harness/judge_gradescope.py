"""Stands in for `gradescope_utils`, which Debian does not package and which expects /autograder."""

import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

Test = Callable[..., object]
Decorator = Callable[[Test], Test]


def marking(attribute: str, value: object) -> Decorator:
    def decorate(test: Test) -> Test:
        setattr(test, attribute, value)
        return test

    return decorate


def passing_setter(keyword: str, attribute: str) -> Decorator:
    """Gives a test one more argument: a function that stores a value on the test."""

    def decorate(test: Test) -> Test:
        @functools.wraps(test)
        def call(*arguments: object, **keywords: object) -> object:
            keywords[keyword] = lambda value: setattr(call, attribute, value)
            return test(*arguments, **keywords)

        return call

    return decorate


def partial_credit(weight: float) -> Decorator:
    scored = passing_setter("set_score", "__score__")
    return lambda test: marking("__weight__", float(weight))(scored(test))


def redirect_paths(root: str) -> None:
    """Gives tests that name Gradescope's folders others in their place."""
    tests = [path for path in Path("tests").rglob("*.py") if b"/autograder" in path.read_bytes()]
    if not tests:
        return
    import shutil

    folder = f"{root}/judge_autograder"
    shutil.copytree(root, f"{folder}/submission", ignore=shutil.ignore_patterns("tests", "judge_*"))
    os.mkdir(f"{folder}/results")
    for path in tests:
        code = path.read_bytes().replace(b"/autograder/source", root.encode())
        path.unlink()
        path.write_bytes(code.replace(b"/autograder", folder.encode()))


def install(root: str) -> None:
    def missing_files(paths: list[str], base: str = root) -> list[str]:
        return [path for path in paths if not os.path.isfile(os.path.join(base, path))]

    decorators: dict[str, object] = {
        "weight": lambda val: marking("__weight__", float(val)),
        "visibility": lambda val: marking("__visibility__", val),
        "hide_errors": lambda val="Test failed": marking("__hide_errors__", val),
        "number": lambda val: marking("__number__", val),
        "tags": lambda *tags: marking("__tags__", tags),
        "leaderboard": lambda *_, **__: passing_setter("set_leaderboard_value", "__rank__"),
        "partial_credit": partial_credit,
    }
    modules: dict[str, dict[str, object]] = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.decorators": decorators,
        ".autograder_utils.files": {
            "check_submitted_files": missing_files,
            "SUBMISSION_BASE": root,
        },
        # Tests may import it for a `main` of their own, which is never run.
        ".autograder_utils.json_test_runner": {"JSONTestRunner": None},
    }
    for suffix, contents in modules.items():
        name = "gradescope_utils" + suffix
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(contents)
        if suffix:
            parent, _, child = name.rpartition(".")
            setattr(sys.modules[parent], child, sys.modules[name])
