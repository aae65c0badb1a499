"""Keeps a connection to each listed host, follows the hosts file, and calls in the embedded server."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import zmq
import zmq.asyncio

from farm.hosts import MAX_HOSTS, Host, read_hosts
from farm.network.dispatcher import Dispatcher
from farm.network.errors import HostDown, Trouble
from farm.network.link import connect
from farm.network.notices import Notices
from farm.network.routes import EmbeddedServer, Route, Routes, loopback_works
from gp.errors import UserError
from protocol.keys import Keys
from protocol.messages import Answer, Message, Status

EMBEDDED = "embedded server"  # no listed host can have this name
NO_LOOPBACK = (
    "no game can be played on this machine, since its loopback network (127.0.0.1) is down; "
    "bring it up with `ip link set lo up`, or use gp.evolve, which needs none"
)
PROBATION_SECONDS = 1.0
REREAD_SECONDS = 1.0
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 4.0
DIALS_A_SECOND = 200  # in a very large lab, pauses stretch to keep to this
SOCKETS_PER_HOST = 3  # a link, and both ends of its monitor


class Roster:
    def __init__(
        self, keys: Keys, embedded: EmbeddedServer, dispatcher: Dispatcher, notices: Notices
    ) -> None:
        self._keys = keys
        self._embedded = embedded
        self._dispatcher = dispatcher
        self._notices = notices
        self._routes = Routes(keys, notices.mention)
        self._attending: dict[Host, asyncio.Task[None]] = {}
        self._group = asyncio.TaskGroup()
        self._context = zmq.asyncio.Context()
        self._context.set(zmq.MAX_SOCKETS, SOCKETS_PER_HOST * (MAX_HOSTS + 1))

    async def run(self, hosts_file: Path | None, hosts: Sequence[Host]) -> None:
        """Attend to the hosts until cancelled."""
        with self._context:
            async with self._group:
                if hosts_file:
                    await self._follow(hosts_file, hosts)
                else:
                    await self._embed("there is no hosts file")

    async def _follow(self, path: Path, hosts: Sequence[Host]) -> None:
        seen = None
        while True:
            await self._update(hosts)
            while (stamp := _stamp(path)) == seen:
                await asyncio.sleep(REREAD_SECONDS)
            seen = stamp
            try:
                hosts = read_hosts(path)
            except UserError as error:
                self._notices.mention(f"{error}; going on with the hosts as they were")

    async def _update(self, hosts: Sequence[Host]) -> None:
        listed = set(hosts)
        if unlisted := [self._attending.pop(host) for host in list(self._attending) if host not in listed]:
            for task in unlisted:
                task.cancel()
            await asyncio.wait(unlisted)  # a host may be listed again in another form
        for host in hosts:
            if host not in self._attending:
                self._attending[host] = self._group.create_task(self._attend_listed(host))

    async def _attend_listed(self, host: Host) -> None:
        route = partial(self._routes.reach, host)
        if not host.is_plain_localhost:
            await self._attend(str(host), route)
        elif fault := await self._try_out(str(host), partial(route, revive=False)):
            await self._embed(f"localhost port {host.port} takes no work ({fault})")
        else:
            await self._attend(str(host), route)

    async def _try_out(self, name: str, route: Route) -> str:
        """Work with a host until the connection ends. Return its fault if it never agreed to a problem."""
        agreed = False

        def judge(message: Message) -> None:
            nonlocal agreed
            probation.reschedule(None)
            if agreed:
                return
            if isinstance(message, Status) and message.refusal:
                raise HostDown(Trouble.BUSY, message.refusal)
            if isinstance(message, Answer) and message.objection:
                raise HostDown(Trouble.OTHER_VERSION, message.objection)
            agreed = isinstance(message, Answer)

        try:
            async with asyncio.timeout(PROBATION_SECONDS) as probation:
                await self._converse(name, route, judge)
        except TimeoutError:
            return "no answer within a second"
        except HostDown as down:
            if not agreed:
                return down.detail
            self._dispatcher.note_absence(name, down.trouble, down.detail)
        return ""

    async def _embed(self, reason: str) -> None:
        if not loopback_works():
            if len(self._attending) <= 1:
                self._dispatcher.refuse(None, UserError(NO_LOOPBACK))
            else:
                self._notices.say(NO_LOOPBACK)
            await asyncio.Future()  # until the run ends
        workers = f"{self._embedded.workers} worker{'s' * (self._embedded.workers != 1)}"
        self._notices.say(f"{reason}, so an embedded server runs here with {workers}")
        try:
            await self._attend(EMBEDDED, self._embedded.reach, self._judge_embedded)
        finally:
            await self._embedded.stop()

    def _judge_embedded(self, message: Message) -> None:
        # It reads the files that we read, so they have changed under us and waiting would not help.
        if isinstance(message, Answer) and message.objection:
            reason = "the problem's files changed while the run was starting; run it again"
            self._dispatcher.refuse(message.job, UserError(reason))

    async def _attend(self, name: str, route: Route, judge: Callable[[Message], None] | None = None) -> None:
        pause, clock = FIRST_PAUSE_SECONDS, asyncio.get_running_loop().time
        self._dispatcher.expect(name)
        try:
            while True:
                start = clock()
                try:
                    await self._converse(name, route, judge)
                except HostDown as down:
                    self._dispatcher.note_absence(name, down.trouble, down.detail)
                    if down.trouble == Trouble.LOST and clock() - start > LONGEST_PAUSE_SECONDS:
                        pause = FIRST_PAUSE_SECONDS
                await asyncio.sleep(pause)
                pause = min(2 * pause, max(LONGEST_PAUSE_SECONDS, len(self._attending) / DIALS_A_SECOND))
        finally:
            self._dispatcher.forget(name)

    async def _converse(self, name: str, route: Route, judge: Callable[[Message], None] | None) -> None:
        """Pass a host's messages on, each after `judge` has seen it, until `HostDown`."""
        async with connect(self._context, self._keys.client, await route()) as link:
            self._dispatcher.connected(name, link.send)
            try:
                while True:
                    message = await link.receive()
                    if judge:
                        judge(message)
                    self._dispatcher.received(name, message)
            finally:
                self._dispatcher.disconnected(name)


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return (status.st_ino, status.st_mtime_ns, status.st_size)
