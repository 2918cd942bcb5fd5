"""`python dying_build.py DIR N`: a build that kills itself at its Nth durable step."""

import os
import signal
import sys
import threading

from langgraph.checkpoint.sqlite import SqliteSaver

import specgen

steps_left = int(sys.argv[2])
counting = threading.Lock()


def dying_after(function):
    def counted(*arguments, **options):
        global steps_left
        with counting:
            result = function(*arguments, **options)
            steps_left -= 1
            if not steps_left:
                os.kill(os.getpid(), signal.SIGKILL)
        return result

    return counted


# Every file is synced and then renamed, and the rest of the state is in checkpoints.
os.fsync, os.replace, os.rename = map(dying_after, (os.fsync, os.replace, os.rename))
SqliteSaver.put, SqliteSaver.put_writes = map(
    dying_after, (SqliteSaver.put, SqliteSaver.put_writes)
)
specgen.Domain(sys.argv[1], model="kept").build(yes=True, expand=1)
print(int(sys.argv[2]) - steps_left)
