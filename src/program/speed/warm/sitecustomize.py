"""Holds Python just before it opens its script, and lets one fork go on for each request.

So each run is the interpreter's own, from there on. sandbox/helper/resident.rs describes the
exchange.
"""

import atexit
import gc
import os
import sys

REQUESTS, REPLIES = 3, 4
DECLINED = 255


def hide() -> None:
    """Leaves no trace of this file, and runs the one that it stood in front of."""
    del os.environ["PYTHONPATH"]
    sys.path_importer_cache.pop(sys.path.pop(0), None)
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = own


def leave(main: dict[str, object], modules: int) -> None:
    """Spares a program that ran to its last line the freeing of every object, which is slow."""
    # Python takes `__file__` away after the script, unless that raised `SystemExit`.
    if "__file__" in main or hasattr(sys, "last_value") or hasattr(sys, "last_exc"):
        return
    if len(sys.modules) == modules and (sys.stdout, sys.stderr) == (sys.__stdout__, sys.__stderr__):
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (OSError, ValueError):
            return
        os._exit(0)


def serve() -> None:
    """Returns only in a fork."""
    usual = set(sys.modules)
    for name in os.environ.pop("JUDGE_IMPORTS").split():
        __import__(name)
    ahead = set(sys.modules) - usual
    if may_keep_objects := os.environ.pop("JUDGE_FREEZE"):
        gc.freeze()
    reply = b"0 0\n"
    while os.write(REPLIES, reply) and (request := os.read(REQUESTS, 64 << 10)):
        words = os.fsdecode(request).split("\0")[:-1]
        # A file beside the script would have been imported in place of such a module.
        beside = os.listdir(os.path.dirname(words[0]) or ".")
        is_shadowed = not ahead.isdisjoint(name.partition(".")[0] for name in beside)
        if is_shadowed or not os.path.isfile(words[0]):
            break
        if not (child := os.fork()):
            os.closerange(REQUESTS, REPLIES + 1)
            sys.argv[:] = words
            if may_keep_objects:
                atexit.register(leave, vars(sys.modules["__main__"]), len(sys.modules))
            return
        _, status, usage = os.wait4(child, 0)
        code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else DECLINED
        reply = b"%d %d\n" % (code, usage.ru_maxrss)
    os._exit(DECLINED)


hide()
serve()
