"""Ways to reach a server. A route is asked before every connection, so it can mend what it finds gone."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable
from functools import partial

from farm.hosts import Host
from farm.network.errors import HostDown, Trouble
from farm.network.link import Destination
from farm.network.ssh_help import SshHelp
from farm.server.children import Child, spawn
from farm.ssh.deployment import deployment_of
from gp.authoring.catalog import Catalog
from protocol.keys import Keys
from protocol.sockets import endpoint

type Route = Callable[[], Awaitable[Destination]]  # raises HostDown

CONNECT_SECONDS = 3.0
MAX_CONNECTING = 500  # with the links, within the usual limit of 1,024 open files


class Routes:
    """Knocks by plain TCP first. That names the fault, and spares libzmq's one thread the name look-up."""

    def __init__(self, keys: Keys, tell: Callable[[str], None]) -> None:
        self._keys = keys
        self._turns = asyncio.Semaphore(MAX_CONNECTING)
        self._ssh = SshHelp(tell)

    async def reach(self, host: Host, revive: bool = True) -> Destination:
        """A deployed server that does not answer is started again, or reached through a tunnel."""
        deployment = deployment_of(host)
        name = deployment.address if deployment else await self._ssh.address_of(host)
        knock = partial(self._knock, name, host.port)
        address, port = await (self._ssh.reach(host, deployment, knock, revive) if deployment else knock())
        try:
            key = self._keys.server_key(host.name, host.port)
        except OSError as error:
            raise HostDown(Trouble.WRONG_KEY, str(error)) from None
        return Destination(endpoint(address, port), key, tunnelled=port != host.port)

    async def _knock(self, name: str, port: int) -> tuple[str, int]:
        try:
            async with self._turns:
                return await _listening_address(name, port), port
        except (OSError, UnicodeError) as error:
            raise HostDown(Trouble.UNREACHABLE, _describe(error)) from None


async def _listening_address(name: str, port: int) -> str:
    """Return the first of a host's addresses at which something listens."""
    loop = asyncio.get_running_loop()
    fault = OSError("it has no address")
    for family, kind, _, _, address in await loop.getaddrinfo(name, port, type=socket.SOCK_STREAM):
        try:
            with socket.socket(family, kind) as probe:
                probe.setblocking(False)
                async with asyncio.timeout(CONNECT_SECONDS):
                    await loop.sock_connect(probe, address)
            return socket.getnameinfo(address, socket.NI_NUMERICHOST | socket.NI_NUMERICSERV)[0]
        except OSError as error:
            fault = error
    raise fault


def _describe(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "no answer"
    if isinstance(error, socket.gaierror | UnicodeError):
        return "no such host"
    number = getattr(error, "errno", None)
    return os.strerror(number).lower() if number else str(error)


def loopback_works() -> bool:
    try:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            socket.create_connection(listener.getsockname(), CONNECT_SECONDS).close()
    except OSError:
        return False
    return True


class EmbeddedServer:
    """A server of our own on a loopback port, started anew for each connection."""

    def __init__(self, keys: Keys, workers: int, memory_share: float, catalog: Catalog) -> None:
        self.workers = workers
        self._keys = keys
        self._arguments = (workers, memory_share, catalog.as_argument())
        self._child: Child | None = None

    async def reach(self) -> Destination:
        await self.stop()
        try:
            self._child = await spawn("farm.server.embedded_main", self._arguments)
            port = int(await self._child.reader.readline())
        except (OSError, ValueError) as error:
            raise HostDown(Trouble.UNREACHABLE, f"it did not start ({error})") from None
        return Destination(endpoint("127.0.0.1", port), self._keys.server.public)

    async def stop(self) -> None:
        if child := self._child:
            await child.end()
            self._child = None
