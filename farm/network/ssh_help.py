"""What SSH can do for a host that does not answer: start its server again, or tunnel to it."""

import asyncio
import ipaddress
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

from farm.hosts import Host
from farm.network.errors import HostDown, Trouble
from farm.ssh.config import target_of
from farm.ssh.deadline import Deadline
from farm.ssh.deployment import Deployment
from farm.ssh.errors import HostError

Address = tuple[str, int]

VISIT_SECONDS = 60.0
QUICK_VISIT_SECONDS = 5.0  # when only asking how a host is
VISITS_AT_ONCE = 64
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 60.0
ON_DEMAND = (
    "logind ends its server at logout (KillUserProcesses=yes), so each run starts it and stays logged in"
)


class _Setback(NamedTuple):
    cause: str
    pause: float
    until: float


class SshHelp:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._turns = asyncio.Semaphore(VISITS_AT_ONCE)
        self._addresses: dict[Host, str] = {}
        self._setbacks: dict[Host, _Setback] = {}

    async def address_of(self, host: Host) -> str:
        """Return what an ssh alias stands for, and any other name as it is."""
        if host not in self._addresses:
            self._addresses[host] = host.name
            if host.name != "localhost" and not _is_address(host.name):
                with suppress(HostError):
                    self._addresses[host] = (await self._aside(lambda: target_of(host)))["hostname"]
        return self._addresses[host]

    async def reach(
        self, host: Host, deployment: Deployment, knock: Callable[[], Awaitable[Address]], revive: bool
    ) -> Address:
        try:
            if not deployment.tunnel:
                return await knock()
        except HostDown:
            if host.is_this_account and not revive:
                raise
        setback = self._setbacks.get(host)
        if setback and time.monotonic() < setback.until:
            raise HostDown(Trouble.UNREACHABLE, setback.cause)
        try:
            address = await self._visit(host, deployment, revive)
        except (HostError, OSError) as error:
            pause = min(2 * setback.pause, LONGEST_PAUSE_SECONDS) if setback else FIRST_PAUSE_SECONDS
            self._setbacks[host] = _Setback(str(error), pause, time.monotonic() + pause)
            raise HostDown(Trouble.UNREACHABLE, str(error)) from None
        self._setbacks.pop(host, None)
        return address

    async def _visit(self, host: Host, deployment: Deployment, revive: bool) -> Address:
        """A server that has to be started is reached through this login, since it may end with it."""
        # These import paramiko, which most runs never need.
        from farm.ssh.client import AgentClient
        from farm.ssh.tunnel import LOOPBACK, open_tunnel

        deadline = Deadline(VISIT_SECONDS if revive else QUICK_VISIT_SECONDS)
        try:
            agent = await self._aside(deadline.bound(lambda: AgentClient(host, deployment, deadline)))
            if agent.running_plan is None and not revive:
                if deployment.on_demand:
                    raise HostDown(Trouble.ON_DEMAND, ON_DEMAND)
                raise HostError("its server is not running")
            if agent.running_plan is None:
                was_gone = await self._aside(deadline.bound(lambda: agent.call("revive")))
                if was_gone and not deployment.on_demand:
                    self._tell(f"{host}: its server had gone, and has been started again")
            return LOOPBACK, await self._aside(deadline.bound(lambda: open_tunnel(agent, deployment.bind)))
        except BaseException:
            deadline.close()
            raise

    async def _aside[Value](self, work: Callable[[], Value]) -> Value:
        """Do blocking work on a thread that cannot hold up the end of the program."""
        future: Future[Value] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        async with self._turns:
            threading.Thread(target=run, daemon=True).start()
            return await asyncio.wrap_future(future)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
