def initials(name: str) -> str:
    """The first letter of each word, in upper case.

    >>> initials("ada example")
    'AE'
    """
    raise NotImplementedError
