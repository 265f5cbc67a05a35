"""Loads a program, makes one call and tells how it ended. `../driver.rs` describes the formats."""

# Running a program, and outliving whatever it raises, is what this file is for.
# ruff: noqa: S102, BLE001

import _ast
import builtins
import io
import os
import sys

MOST_PRINTED = 1 << 18
MOST_YIELDED = 100_000
MOST_PROMPTS = 100
LOADED = 42


class Tail(io.RawIOBase):
    """Keeps the end of what is printed, so that no amount of it costs the case."""

    def __init__(self, descriptor: int, most: int) -> None:
        self.descriptor, self.most, self.kept = descriptor, most, bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor

    def close(self) -> None:
        """A program that wraps the stream anew drops the old wrapper, which would close it."""

    def write(self, data: object) -> int:
        size = len(self.kept)
        self.kept += data  # type: ignore[arg-type]
        size = len(self.kept) - size
        del self.kept[: -self.most]
        return size

    def as_text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "replace", write_through=True)  # type: ignore[arg-type]


def literal(value: object) -> str:
    """A subclass is written as its base, so that a Counter is a dictionary."""
    for kind in (bool, int, float, str):
        if isinstance(value, kind):
            return kind.__repr__(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (list, tuple, set, frozenset)):
        items = ", ".join(map(literal, value))
        if isinstance(value, tuple):
            return f"({items},)" if len(value) == 1 else f"({items})"
        return f"[{items}]" if isinstance(value, list) else f"{{{items}}}" if value else "set()"
    if hasattr(value, "tolist"):
        return literal(value.tolist())
    if hasattr(value, "__next__"):
        yielded = zip(range(MOST_YIELDED), iter(value.__next__, object()))
        return f"iterator({literal([item for _, item in yielded])})"
    if type(value).__repr__ is object.__repr__ and hasattr(value, "__dict__"):
        return f"{type(value).__name__}({literal(vars(value))})"
    return repr(value).replace("\n", " ")


def answer(value: object, before: "list[tuple[object, str]]") -> str:
    """Tells of the first argument that was changed, unless the value is more than a status."""
    written, is_status = literal(value), value is None or isinstance(value, int)
    try:
        for argument, was in before:
            if (is_status or type(value) is type(argument)) and repr(argument) != was:
                if is_status:
                    return f"{written}, and changed its argument to {literal(argument)}"
                return f"its argument, changed to {written}" if value == argument else written
    except RecursionError:
        pass
    return written


def load(path: str, names: dict[str, object]) -> list[BaseException]:
    """Runs each top-level statement by itself, so that one that fails stops no other."""
    with open(path, "rb") as file:
        tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    assert isinstance(tree, _ast.Module)
    errors = []
    future: list[_ast.stmt] = []
    for statement in tree.body:
        if getattr(statement, "module", None) == "__future__":
            future.append(statement)
        try:
            exec(compile(_ast.Module([*future, statement], []), path, "exec"), names)
        except BaseException as error:
            errors.append(error)
    return errors


def lift_method(name: str, names: dict[str, object]) -> None:
    """A function may be inside a class, as some sites have it."""
    for owner in list(names.values()):
        if not isinstance(owner, type) or owner.__module__ != "submission":
            continue
        if name not in names and name in vars(owner):
            code = getattr(vars(owner)[name], "__code__", None)
            takes_self = code and code.co_varnames[:1] == ("self",)
            names[name] = getattr(owner() if takes_self else owner, name)


class Unattended(io.TextIOWrapper):
    """The input of a program that is being loaded. One that asks again and again is stopped."""

    prompts = 0

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        self.prompts += 1
        if self.prompts > MOST_PROMPTS:
            os._exit(1)
        return super().readline(size)


def is_the_programs(error: BaseException, paths: list[str]) -> bool:
    """Whether the error answers the call, as against a call that cannot be made or finished."""
    trace, is_inside = error.__traceback__, False
    while trace:
        is_inside |= trace.tb_frame.f_code.co_filename in paths
        trace = trace.tb_next
    misfits = (TypeError, AttributeError, SyntaxError)
    never = (NameError, ImportError, MemoryError, RecursionError)
    return not isinstance(error, never) and (is_inside or not isinstance(error, misfits))


def main() -> None:
    with open("judge-call.txt", encoding="utf-8") as order:
        task, listed, call = order.read().split("\n", 2)
    paths = listed.split("\t")
    typed, reply, errors = map(os.dup, (0, 1, 2))
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    printed, logged = Tail(1, MOST_PRINTED), Tail(1, 4000)
    sys.stdout, sys.stderr = printed.as_text(), logged.as_text()
    sys.stdin = keys = Unattended(sys.stdin.buffer, "utf-8")
    # Python refuses to write a number of over 4300 digits unless it is told to.
    getattr(sys, "set_int_max_str_digits", int)(0)

    module = sys.modules["submission"] = type(sys)("submission")
    module.__file__ = sys.argv[0] = paths[-1]
    # A file that was written inside a package may import its neighbours with a dot.
    module.__package__, module.__path__ = "submission", [os.path.dirname(paths[-1])]
    sys.path.insert(0, os.path.dirname(paths[-1]))
    with open(paths[-1], "rb") as source:
        if any(line.startswith(b"from .") for line in source):
            # There a neighbour such as `types.py` hid no module of Python's own.
            sys.path[:] = sys.path[2:] + sys.path[:2]
    failures = [error for path in paths for error in load(path, vars(module))]
    if task in ("load", "import"):
        os._exit(1 if failures and task == "import" else LOADED)

    # A variable named `list` is the program's own affair, and the call may need the built-in.
    names = {k: v for k, v in vars(module).items() if callable(v) or not hasattr(builtins, k)}
    names = vars(module) if len(names) == len(vars(module)) else names
    os.dup2(typed, 0)
    keys.prompts = -sys.maxsize
    sys.stdout.flush()
    printed.kept.clear()
    logged.kept.clear()
    os.write(reply, b"\x1e")
    ending, status = "", 0
    try:
        arguments, own = [], None
        if task == "call":
            name, _, listed = call.partition("(")
            lift_method(name, names)
            arguments = eval(compile(f"[{listed[:-1]}]", "<the call>", "eval"), names)
            call, own = f"{name}(*judge_arguments)", {"judge_arguments": arguments}
        mutable: list[object] = [it for it in arguments if isinstance(it, (list, dict, set))]
        before = [(it, repr(it)) for it in mutable]
        value = eval(compile(call, "<the call>", "exec" if task == "code" else "eval"), names, own)
        ending = f"returned {answer(value, before)}"
    except BaseException as error:
        import traceback

        status, log = 1, logged.as_text()
        # A name may be missing because the statement that makes it failed.
        for shown in [*failures[:1], error] if isinstance(error, NameError) else [error]:
            frames = shown.__traceback__ and shown.__traceback__.tb_next
            traceback.print_exception(type(shown), shown, frames, file=log)
        if is_the_programs(error, paths):
            first, *bases = (kind.__name__ for kind in type(error).__mro__[:-1])
            ending = f"raised {first} ({', '.join(bases)})"
    sys.stdout.flush()
    last = f"\x1e{ending}\n".encode(errors="replace")
    for descriptor, data in (errors, logged.kept), (reply, printed.kept + last):
        with open(descriptor, "wb") as stream:
            stream.write(data)
    os._exit(status)


main()
