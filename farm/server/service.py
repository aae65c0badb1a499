"""The network process: it answers coordinators, and passes their chunks to workers unopened."""

import asyncio
import errno
import logging
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import zmq
import zmq.asyncio

from farm.server.logins import Login, LoginRule, read_logins
from farm.server.manners import Manners
from farm.server.meter import Meter
from farm.server.pool import Pool
from farm.server.shares import Task
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.errors import UserError
from gp.support.fingerprint import library_fingerprint
from protocol.errors import PeerError
from protocol.keys import Keys, default_folder
from protocol.limits import MAX_TEXT_LENGTH, PULSE_SECONDS
from protocol.messages import (
    Answer,
    Cancel,
    Chunk,
    Done,
    Error,
    Hello,
    Inquiry,
    Message,
    Offer,
    Report,
    Starved,
    Status,
)
from protocol.payload import count_results
from protocol.sockets import endpoint, send_now, server_socket, this_machine
from protocol.wire import decode, encode

PATROL_SECONDS = 0.5
MAX_JOBS = 10_000
MAX_WAITING_PER_WORKER = 16

log = logging.getLogger(__name__)


async def serve(
    catalog: Catalog,
    address: str,
    port: int,
    manners: Manners,
    rule: LoginRule | None,
    ready: Callable[[int], None],
) -> None:
    """Serve until cancelled. With no `rule`, never refuse. `ready` is told the port, which 0 leaves open."""
    with server_socket(Keys(default_folder())) as router:
        ready(_bind(router, address, port))
        await Service(router, catalog, manners, rule).run()


def _bind(router: zmq.asyncio.Socket, address: str, port: int) -> int:
    try:
        number = address if address == "*" else socket.getaddrinfo(address, None)[0][4][0]
        router.ipv6 = number == "*" or ":" in str(number)
        router.bind(endpoint(str(number), port))
    except (zmq.ZMQError, socket.gaierror, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise UserError(
                f"port {port} is in use; stop what listens there, or take another: write HOST:PORT in the hosts file, "
                "and give --port to a server that you start by hand"
            ) from None
        raise UserError(f"cannot listen on {address} port {port}: {error}; check --bind and --port") from None
    return int(router.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])


@dataclass
class _Client:
    is_local: bool
    refusal: str = ""
    told: float = 0.0  # when it last got a status
    offers: dict[int, Offer] = field(default_factory=dict)


class Service:
    def __init__(
        self, router: zmq.asyncio.Socket, catalog: Catalog, manners: Manners, rule: LoginRule | None
    ) -> None:
        self._router = router
        self._catalog = catalog
        self._workers, self._printed = manners.workers, manners.printed
        self._rule = rule
        self._machine = this_machine()
        self._logins: list[Login] | None = None
        self._clients: dict[object, _Client] = {}
        self._has_clients = asyncio.Event()
        self._pool = Pool(catalog, manners, self._pass_on, self._tell_of_starving)
        self._meter = Meter()
        self._fingerprint = library_fingerprint()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for duty in (self._pool.run, self._listen, self._patrol):
                group.create_task(duty())

    async def _listen(self) -> None:
        while True:
            peer, *frames = await self._router.recv_multipart()
            try:
                if len(frames) != 1:
                    raise PeerError("a message must be one frame")
                await self._handle(peer, decode(frames[0]))
            except PeerError as error:
                self._send(peer, Error(str(error)[:MAX_TEXT_LENGTH]))
            await asyncio.sleep(0)  # a flood must not hold up the patrol

    async def _handle(self, peer: bytes, message: Message) -> None:
        client = self._clients.get(peer)
        if isinstance(message, Hello):
            await self._greet(peer, message)
        elif client is None:
            raise PeerError("a conversation must begin with Hello")
        elif isinstance(message, Offer):
            self._consider(peer, client, message)
        elif isinstance(message, Chunk):
            self._enqueue(peer, client, message)
        elif isinstance(message, Cancel):
            self._pool.cancel(peer, message.ticket)
        elif isinstance(message, Inquiry):
            self._report(peer)
        else:
            raise PeerError(f"a server takes no {type(message).__name__}")

    async def _greet(self, peer: bytes, hello: Hello) -> None:
        if not self._clients:
            await self._read_logins()
        self._pool.drop(peer)
        client = self._clients[peer] = _Client(is_local=hello.machine == self._machine)
        self._has_clients.set()
        self._review(peer, client)

    def _consider(self, peer: bytes, client: _Client, offer: Offer) -> None:
        if len(client.offers) >= MAX_JOBS:
            raise PeerError(f"the limit is {MAX_JOBS:,} jobs a connection")
        objection = self._objection(offer)
        if not objection:
            client.offers[offer.job] = offer
            if self._printed:
                self._printed.renew()
            for _ in range(0 if client.refusal else self._workers - self._pool.waiting(peer)):
                self._pool.add(Task(peer, offer, None))
        self._send(peer, Answer(offer.job, objection[:MAX_TEXT_LENGTH]))

    def _objection(self, offer: Offer) -> str:
        try:
            fingerprint = self._catalog.fingerprint(ProblemSpec(offer.problem, offer.options))
        except (UserError, OSError) as error:
            return str(error)
        if fingerprint != offer.fingerprint:
            return f"its {offer.problem}, data or gp-farm differs from yours"
        return ""

    def _enqueue(self, peer: bytes, client: _Client, chunk: Chunk) -> None:
        if chunk.job not in client.offers:
            raise PeerError("Chunk.job must be that of an accepted Offer")
        if self._pool.waiting(peer) >= MAX_WAITING_PER_WORKER * self._workers:
            raise PeerError(f"the limit is {MAX_WAITING_PER_WORKER} waiting chunks a worker")
        if client.refusal:
            self._send(peer, Status(self._workers, client.refusal))
        else:
            self._pool.add(Task(peer, client.offers[chunk.job], chunk))

    def _pass_on(self, task: Task, reply: Message) -> None:
        if isinstance(reply, Done):
            self._meter.add(count_results(reply.results), time.monotonic())
        self._send(task.owner, reply)

    def _tell_of_starving(self, share: float) -> None:
        for peer in [peer for peer, client in self._clients.items() if client.offers]:
            self._send(peer, Starved(share))

    def _report(self, asker: bytes) -> None:
        for peer, client in list(self._clients.items()):
            if client.offers:  # only sending shows that a coordinator has left
                self._send(peer, Status(self._workers, client.refusal))
        runs = sum(bool(client.offers) for client in self._clients.values())
        self._send(asker, Report(self._fingerprint, runs, self._meter.rate(time.monotonic())))

    async def _patrol(self) -> None:
        """While there is a coordinator or a worker, watch for logins and send the pulse. Otherwise, sleep."""
        while await self._has_clients.wait():
            await asyncio.sleep(PATROL_SECONDS)
            await self._read_logins()
            for peer, client in list(self._clients.items()):
                self._review(peer, client)
            is_wanted = any(client.offers and not client.refusal for client in self._clients.values())
            if not is_wanted and self._rule and self._rule.refusal(self._logins, coordinator_is_local=False):
                self._pool.release_idle()
            if not self._clients and not self._pool.has_processes:
                self._has_clients.clear()

    async def _read_logins(self) -> None:
        if self._rule:
            self._logins = await asyncio.to_thread(read_logins)

    def _review(self, peer: object, client: _Client) -> None:
        refusal = self._rule.refusal(self._logins, client.is_local) if self._rule else ""
        changed, client.refusal = refusal != client.refusal, refusal
        if changed:
            log.info(f"refusing work: {refusal}" if refusal else "taking work again")
        if refusal:
            self._pool.drop(peer)
        if changed or not client.told or time.monotonic() - client.told >= PULSE_SECONDS - PATROL_SECONDS:
            client.told = time.monotonic()
            self._send(peer, Status(self._workers, refusal))

    def _send(self, peer: object, message: Message) -> None:
        try:
            send_now(self._router, peer, encode(message))
        except zmq.ZMQError:  # it has left, or has long stopped reading
            self._clients.pop(peer, None)
            self._pool.drop(peer)
