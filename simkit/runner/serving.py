"""The program that a helper process runs. helpers.py starts it and talks to it."""

import os
import pickle
import sys
import tempfile
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO


def _answer(requests: "SimpleQueue[Any]", replies: BinaryIO) -> None:
    """A failure closes the replies, which is all that the other side needs to know."""
    with replies:
        while True:
            set_up, parcel, arguments = requests.get()
            if parcel is not None:
                work = set_up(parcel)
            pickle.dump(work(*arguments), replies)
            replies.flush()


def serve() -> None:
    """The work is on another thread, so that this one can end the process when its input ends."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a plug-in may print
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_answer, args=(requests, replies), daemon=True).start()
    with suppress(EOFError):
        while True:
            requests.put(pickle.load(sys.stdin.buffer))


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory(prefix="simkit-", ignore_cleanup_errors=True) as folder:
            tempfile.tempdir = folder
            serve()
    finally:
        os._exit(0)  # Python would wait for the threads of a learner, which may be stuck
