"""What passes between a server and its worker: framed messages, and a status in memory that both can see."""

import mmap
import struct

from protocol.messages import Message
from protocol.wire import encode

LENGTH = struct.Struct("!I")
STATUS_BYTES = 8 * 8


def frame(message: Message) -> bytes:
    data = encode(message)
    return LENGTH.pack(len(data)) + data


class WorkerStatus:
    """Shared memory that tells which trial crashed or hung, at the cost of one store a trial."""

    POSITION = 0  # of the trial in play
    WARM = 1  # set once the worker has loaded the problem and played a trial of it
    CANCELLED = 2  # set by the server
    PAUSE = 3  # set by the server, to have the results so far
    SPENT = 4  # set by a worker that should be replaced
    CHARGED = 5  # milliseconds that the server counts against the trial in play
    EXIT = 6  # the worker's exit code, from its keeper
    PID = 7  # the worker's, which is also its process group

    @staticmethod
    def map(descriptor: int) -> memoryview:
        return memoryview(mmap.mmap(descriptor, STATUS_BYTES)).cast("q")

    @staticmethod
    def private() -> memoryview:
        return memoryview(bytearray(STATUS_BYTES)).cast("q")
