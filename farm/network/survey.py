"""Asks many hosts at once how they are, and changes nothing on them."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import zmq.asyncio

from farm.hosts import Host
from farm.network.errors import HostDown, Trouble
from farm.network.link import Destination, connect
from farm.network.routes import Routes
from gp.support.fingerprint import library_fingerprint
from protocol.errors import PeerError
from protocol.keys import Keys
from protocol.messages import Inquiry, Report, Status

FREE, WORKING = "free", "working"
ANSWER_SECONDS = 3.0
LINKS_AT_ONCE = 80  # each takes five open files


class Condition(NamedTuple):
    state: str  # FREE, WORKING or a Trouble
    detail: str = ""
    workers: int = 0
    report: Report | None = None
    tunnelled: bool = False

    @property
    def summary(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return f"{self.state}{detail}, {self.workers} worker{'s' * (self.workers != 1)}"


async def survey(hosts: Sequence[Host], keys: Keys) -> list[Condition]:
    routes, turns = Routes(keys, tell=print), asyncio.Semaphore(LINKS_AT_ONCE)

    async def condition_of(host: Host) -> Condition:
        try:
            destination = await routes.reach(host, revive=False)
            async with turns, asyncio.timeout(ANSWER_SECONDS):
                return await _ask(context, keys, destination)
        except HostDown as down:
            return Condition(down.trouble, down.detail)
        except TimeoutError:
            return Condition(Trouble.UNREACHABLE, "its port is open, but nothing answers")

    with zmq.asyncio.Context() as context:
        return await asyncio.gather(*map(condition_of, hosts))


async def _ask(context: zmq.asyncio.Context, keys: Keys, destination: Destination) -> Condition:
    async with connect(context, keys.client, destination) as link:
        link.send(Inquiry())
        status = report = await link.receive()
        while isinstance(report, Status):
            status, report = report, await link.receive()
        if not isinstance(status, Status) or not isinstance(report, Report):
            raise PeerError("an Inquiry must get a Status and a Report")
    return Condition(*_state(status, report), status.workers, report, destination.tunnelled)


def _state(status: Status, report: Report) -> tuple[str, str]:
    if report.fingerprint != library_fingerprint():
        return Trouble.OTHER_VERSION, "deploy again, with farm-deploy"
    if status.refusal:
        return Trouble.BUSY, status.refusal
    return (WORKING, f"for {report.runs} run{'s' * (report.runs > 1)}") if report.runs else (FREE, "")
