def _call_entry():
    # type: () -> None
    """Calls the first function that nothing else calls, with file names for what it must be given."""
    import inspect
    import re

    with open(__file__, "rb") as script:
        source = re.sub(b"#.*", b"", script.read())
    own = [
        value
        for value in globals().values()
        if inspect.isfunction(value) and value.__module__ == __name__ and value is not _call_entry
    ]
    own.sort(key=lambda function: (function.__name__ != "main", function.__code__.co_firstlineno))
    for function in own:
        mentions = re.findall(b"\\b" + function.__name__.encode() + b"\\s*\\(", source)
        needed = function.__code__.co_argcount - len(function.__defaults__ or ())
        if len(mentions) == 1 and needed <= 2:
            answer = function(*["input.txt", "output.txt"][:needed])
            if isinstance(answer, str):
                print(answer)
            return


_call_entry()
