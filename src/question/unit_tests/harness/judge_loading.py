"""How the tests come by the student's modules."""

import builtins
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType, SimpleNamespace
from typing import Any, ClassVar, NoReturn

ROOT = os.getcwd()

# A module is imported from the file with this after its name, where the judge has left one.
IMPORTED = ".imported"

# A runner takes these for fixtures if `import *` brings them into a module of tests.
FIXTURES = {"setup", "teardown", "setup_module", "teardown_module", "load_tests"}


class Loader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        has_copy = path == self.path and os.path.exists(path + IMPORTED)
        return super().get_data(path + IMPORTED if has_copy else path)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        names = vars(module)
        if unwanted := FIXTURES.intersection(names).difference(Finder.words_in_tests()):
            names.setdefault("__all__", [n for n in names if n[0] != "_" and n not in unwanted])


class Finder:
    """Finds the modules that the problem asks for, even one that is named like a standard one.

    The student's other files come last on the path, so that none can stand in for a library.
    """

    modules: ClassVar[list[str]] = []
    tests: ClassVar[list[str]] = []

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top != "tests" and top not in cls.modules:
            return None
        spec = PathFinder.find_spec(name, path or [ROOT])
        if top != "tests" and spec and spec.origin and spec.origin.endswith(".py"):
            spec.loader = Loader(name, spec.origin)
        return spec

    @classmethod
    def words_in_tests(cls) -> list[str]:
        texts = (SourceFileLoader("", file).get_data(file) for file in cls.tests)
        return b" ".join(texts).decode(errors="replace").replace("(", " ").split()


class Missing:
    """Stands for a name that a file of tests imports and the program lacks, so that the file
    loads. A test that names or touches it fails, even one that expects an error."""

    all: ClassVar[dict[str, str]] = {}
    used: ClassVar[str | None] = None

    def __init__(self, name: str) -> None:
        self.why = Missing.all[name] = f"the program does not define `{name}`"

    def use(self, *_: object, **__: object) -> NoReturn:
        Missing.used = self.why
        raise NameError(self.why)

    __call__ = __eq__ = __ne__ = __bool__ = __instancecheck__ = use
    __hash__ = object.__hash__

    def __getattr__(self, name: str) -> NoReturn:
        # A runner looks everything in a module of tests over.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        self.use()

    @classmethod
    def needed_by(cls, test: object) -> str | None:
        codes = [getattr(getattr(test, "__wrapped__", test), "__code__", None)]
        for code in codes:
            codes += [part for part in getattr(code, "co_consts", ()) if hasattr(part, "co_names")]
        names = (name for code in codes for name in getattr(code, "co_names", ()))
        return next((cls.all[name] for name in names if name in cls.all), cls.used)


def supply_missing_names() -> None:
    usual = builtins.__import__

    def lenient(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        module = usual(name, globals, locals, fromlist, level)
        if is_for_tests(globals) and name.partition(".")[0] in Finder.modules:
            absent = [part for part in fromlist or () if part != "*" and not hasattr(module, part)]
            if absent:
                return SimpleNamespace(**vars(module), **{part: Missing(part) for part in absent})
        return module

    builtins.__import__ = lenient


def is_for_tests(names: dict[str, Any] | None) -> bool:
    return is_among_tests(str((names or {}).get("__file__")))


def is_among_tests(path: str) -> bool:
    return path.removeprefix(ROOT + "/").startswith("tests/")


def is_the_students(module: str | None) -> bool:
    path = str(getattr(sys.modules.get(module or ""), "__file__", ""))
    return path.startswith(ROOT + "/") and not is_among_tests(path) and "/judge_" not in path


def install(modules: list[str], tests: list[str]) -> None:
    Finder.modules, Finder.tests = modules, tests
    folders = sorted({os.path.dirname(file) for file in tests} | {"tests"})
    sys.path += [*(os.path.join(ROOT, folder) for folder in folders), ROOT]
    sys.meta_path.insert(0, Finder)
    if os.environ.pop("JUDGE_LENIENT", ""):
        supply_missing_names()
