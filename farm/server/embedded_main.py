"""The embedded server's process. It tells its parent its port, and lives until the parent's socket closes."""

import asyncio
import os
import socket
import sys

from farm.server.manners import Manners
from farm.server.printed import DETACHED, Printed
from farm.server.service import serve
from gp.authoring.catalog import Catalog

LOOPBACK = "127.0.0.1"


async def main(channel: str, workers: str, memory_share: str, problems: str) -> None:
    reader, writer = await asyncio.open_unix_connection(sock=socket.socket(fileno=int(channel)))
    catalog = Catalog.from_argument(problems)
    printed = Printed() if DETACHED in os.environ else None
    manners = Manners(int(workers), float(memory_share), is_guest=False, printed=printed)
    async with asyncio.TaskGroup() as group:
        serving = group.create_task(
            serve(catalog, LOOPBACK, 0, manners, None, lambda port: writer.write(b"%d\n" % port))
        )
        await asyncio.gather(reader.read(), return_exceptions=True)  # a reset is a goodbye too
        serving.cancel()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
