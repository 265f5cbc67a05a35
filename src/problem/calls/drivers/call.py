"""Loads the files named as arguments, makes the call on standard input, and prints its value."""

# Running a program, and outliving whatever it raises, is what this file is for.
# ruff: noqa: S102, BLE001

import _ast
import io
import os
import sys

MOST_PRINTED = 4000
MOST_YIELDED = 100_000


class Tail(io.TextIOBase):
    """Keeps the end of what is printed, so that no amount of it costs the case."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-MOST_PRINTED:]
        return len(text)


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


def load(path: str, names: dict[str, object]) -> list[BaseException]:
    """Runs each top-level statement by itself, so that one that fails stops no other."""
    with open(path, encoding="utf-8") as file:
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


def main() -> None:
    call = sys.stdin.buffer.read().decode()
    answer, errors = (os.fdopen(os.dup(stream), "w", encoding="utf-8") for stream in (1, 2))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdout = sys.stderr = Tail()
    # Python refuses to write a number of over 4300 digits unless it is told to.
    getattr(sys, "set_int_max_str_digits", int)(0)

    paths, sys.argv = sys.argv[1:], sys.argv[-1:]
    module = sys.modules["submission"] = type(sys)("submission")
    module.__file__ = paths[-1]
    sys.path.insert(0, os.path.dirname(paths[-1]))
    failures = [error for path in paths for error in load(path, vars(module))]
    sys.stdout = printed = Tail()
    try:
        print(literal(eval(compile(call, "<the call>", "eval"), vars(module))), file=answer)
    except BaseException as error:
        import traceback

        # A name may be missing because the statement that makes it failed.
        for shown in [*failures[:1], error] if isinstance(error, NameError) else [error]:
            frames = shown.__traceback__ and shown.__traceback__.tb_next
            traceback.print_exception(type(shown), shown, frames, file=errors)
        errors.flush()
        os._exit(1)
    errors.write(printed.text.encode(errors="replace").decode())
    errors.flush()
    answer.flush()
    os._exit(0)


main()
