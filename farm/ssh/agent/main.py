"""Reads one JSON request a line, calls the function that it names, and writes a marked JSON reply."""

import errno
import json
import os
import sys
import zipfile
from collections.abc import Callable
from typing import Any

from farm.ssh.agent.host import describe
from farm.ssh.agent.keys import trade_keys
from farm.ssh.agent.packages import missing, receive, tidy
from farm.ssh.agent.relay import relay
from farm.ssh.agent.removal import remove
from farm.ssh.agent.server import logs, revive, running, start, stop
from farm.ssh.agent.site import BLOCK_BYTES, Refusal, Site, reply

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES)
CALLS: list[Callable[..., Any]] = [
    *(describe, Site.prepare, Site.free_bytes, missing, receive, tidy, trade_keys),
    *(running, start, revive, stop, logs, remove, relay),
]


def main() -> None:
    os.umask(0o077)
    calls = {each.__name__: each for each in CALLS}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            reply(result=calls[request["call"]](Site(**request["site"]), **request["arguments"]))
        except (Refusal, OSError, zipfile.BadZipFile) as error:
            reply(error=str(error), no_room=getattr(error, "errno", None) in NO_ROOM)
            while sys.stdin.buffer.read(BLOCK_BYTES):
                pass  # let the rest of an upload through, so that the reply is read
