"""What trials print, rationed so that it cannot fill a disk."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

RATION_BYTES, RATION_SECONDS = 2**18, 3600.0
LOG_BYTES = 2**20
DETACHED = "GP_FARM_DETACHED"  # set in the environment of a coordinator whose output goes to a log
USED_UP = b"\ntrials have printed %d KiB, so what they print in the next hour is dropped\n" % (
    RATION_BYTES >> 10
)


class Printed:
    """A pipe for workers' output, which a thread passes on to our standard error."""

    def __init__(self, log: Path | None = None) -> None:
        """`log` is the file that our standard error appends to, if it is ours to trim."""
        self._log = log
        self.renew()
        reader, self.descriptor = os.pipe()
        threading.Thread(target=self._pass_on, args=(reader,), daemon=True).start()

    def renew(self) -> None:
        self._left, self._until = RATION_BYTES, time.monotonic() + RATION_SECONDS
        self._trim()

    def _pass_on(self, reader: int) -> None:
        while block := os.read(reader, 2**16):
            if time.monotonic() > self._until:
                self.renew()
            if self._left > 0:
                self._left -= len(block)
                with suppress(OSError):  # a full disk stops no trial
                    os.write(2, block + USED_UP * (self._left <= 0))
            else:
                time.sleep(0.001)  # a flood is then read in few large blocks

    def _trim(self) -> None:
        with suppress(OSError):
            if self._log and self._log.stat().st_size > LOG_BYTES:
                with self._log.open("r+b") as file:
                    file.seek(-LOG_BYTES // 2, os.SEEK_END)
                    tail = file.read()
                    file.seek(0)
                    file.truncate(file.write(tail))
