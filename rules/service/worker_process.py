"""What runs inside a worker around its jobs. It imports little, so as to start quickly."""

import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import TypeVar

T = TypeVar("T")

_STDERR = 2


def start(lifeline: Connection, most_bytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, args=(lifeline,), daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(10)
        # The host may have set a lower cap, and macOS takes none.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def in_time(seconds: float, job: Callable[..., T], arguments: tuple[object, ...]) -> T:
    """This watchdog ends the process even in native code, and logs where the job was stuck."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_STDERR)
    try:
        return job(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _exit_with_the_bot(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(0)
