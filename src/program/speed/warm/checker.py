"""Does what `python3 -S -c CODE ARGUMENT` would, in a fork, for each request.

Only success is told. sandbox/helper/resident.rs describes the exchange.
"""

import os
import sys

REQUESTS, REPLIES = 3, 4
DECLINED = 255

reply = b"0 0\n"
while os.write(REPLIES, reply) and (request := os.read(REQUESTS, 64 << 10)):
    code, *sys.argv[1:] = os.fsdecode(request).split("\0")[:-1]
    if not (child := os.fork()):
        os.closerange(REQUESTS, REPLIES + 1)
        try:
            exec(code, {"__name__": "__main__"})  # noqa: S102
            sys.stdout.flush()
            os._exit(0)
        finally:
            os._exit(DECLINED)
    _, status, usage = os.wait4(child, 0)
    reply = b"%d %d\n" % (DECLINED if status else 0, usage.ru_maxrss)
