"""Starting one of our modules as a child process, joined to its parent by a private socket."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

GOODBYE_SECONDS = 2.0


class Child(NamedTuple):
    process: asyncio.subprocess.Process
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def dismiss(self) -> None:
        """A child ends when its socket or its standard input closes, as they also do when we are killed."""
        assert self.process.stdin
        self.process.stdin.close()
        self.writer.transport.abort()

    async def end(self) -> int:
        self.dismiss()
        try:
            return await asyncio.wait_for(self.process.wait(), GOODBYE_SECONDS)
        except TimeoutError:
            signal_group(self.process.pid, signal.SIGKILL)
            return await self.process.wait()


def signal_group(leader: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS says the latter of a zombie
        os.killpg(leader, number)


async def spawn(
    module: str,
    arguments: Sequence[object],
    environment: Mapping[str, str] = os.environ,
    files: Sequence[int] = (),
    output: int | None = None,
) -> Child:
    """Run `module` from the code that we run. Its first argument is its end of the socket."""
    ours, theirs = socket.socketpair()
    with theirs:
        reader, writer = await asyncio.open_unix_connection(sock=ours)
        try:
            process = await asyncio.create_subprocess_exec(
                *(
                    sys.executable,
                    *["-S"] * sys.flags.no_site,
                    "-P",
                    "-m",
                    module,
                    str(theirs.fileno()),
                    *map(str, arguments),
                ),
                stdin=asyncio.subprocess.PIPE,
                stdout=output,
                stderr=output,
                env={**environment, "PYTHONPATH": os.pathsep.join(sys.path)},
                pass_fds=(theirs.fileno(), *files),
                start_new_session=True,  # Ctrl-C is for the parent to act on
            )
        except BaseException:
            writer.close()
            raise
    return Child(process, reader, writer)
