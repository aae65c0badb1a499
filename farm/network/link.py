"""One encrypted connection to one server, from its handshake to whatever ends it."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import zmq
import zmq.asyncio
from zmq.utils.monitor import parse_monitor_message

from farm.network.errors import HostDown, Trouble
from protocol.errors import OtherVersion, PeerError
from protocol.keys import KeyPair
from protocol.limits import SILENCE_SECONDS
from protocol.messages import Hello, Message, Request
from protocol.sockets import client_socket, send_now, this_machine
from protocol.wire import decode, encode

NOT_OUR_SERVER = (Trouble.WRONG_KEY, "it is not the server whose key we hold; run farm-deploy")
ENDINGS = {
    zmq.EVENT_HANDSHAKE_FAILED_AUTH: (Trouble.WRONG_KEY, "it does not accept our key; run farm-deploy"),
    zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL: NOT_OUR_SERVER,
    zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL: NOT_OUR_SERVER,
    zmq.EVENT_CLOSED: (Trouble.UNREACHABLE, "the connection failed"),
    zmq.EVENT_DISCONNECTED: (Trouble.LOST, "the connection closed"),
}


_monitors = itertools.count()  # the default names go by descriptor, and clash when one is used again


class Destination(NamedTuple):
    endpoint: str
    server_key: bytes
    tunnelled: bool = False


class Link:
    def __init__(self, socket: zmq.asyncio.Socket) -> None:
        self._socket = socket
        self._inbox: asyncio.Queue[bytes | HostDown] = asyncio.Queue()
        self._silence = Trouble.UNREACHABLE

    def send(self, message: Request) -> None:
        with suppress(zmq.Again):  # the connection has ended, as `receive` will say
            send_now(self._socket, encode(message))

    async def receive(self) -> Message:
        """Return the next message, or raise `HostDown`."""
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                item = await self._inbox.get()
        except TimeoutError:
            raise HostDown(self._silence, f"no answer for {SILENCE_SECONDS:.0f} s") from None
        if isinstance(item, HostDown):
            raise item
        self._silence = Trouble.LOST
        return decode(item)

    async def collect_messages(self) -> None:
        while True:
            self._inbox.put_nowait(await self._socket.recv())
            await asyncio.sleep(0)  # one talkative host must not starve the others

    async def collect_ending(self, monitor: zmq.asyncio.Socket) -> None:
        event = parse_monitor_message(await monitor.recv_multipart())["event"]
        self._inbox.put_nowait(HostDown(*ENDINGS[zmq.Event(event)]))


@asynccontextmanager
async def connect(
    context: zmq.asyncio.Context, own: KeyPair, destination: Destination
) -> AsyncIterator[Link]:
    """Yield a link on which we have said hello. A `PeerError` inside the block becomes `HostDown`."""
    try:
        with (
            client_socket(context, own, destination.server_key) as socket,
            socket.get_monitor_socket(sum(ENDINGS), f"inproc://monitor-{next(_monitors)}") as monitor,
        ):
            link = Link(socket)
            socket.connect(destination.endpoint)
            collectors = [
                asyncio.create_task(each) for each in (link.collect_messages(), link.collect_ending(monitor))
            ]
            try:
                link.send(Hello(this_machine()))
                yield link
            finally:
                for collector in collectors:
                    collector.cancel()
                socket.disable_monitor()  # an event sent to a closed monitor would block libzmq's one thread
    except zmq.ZMQError as error:
        raise HostDown(Trouble.UNREACHABLE, str(error)) from None
    except OtherVersion as error:
        raise HostDown(Trouble.OTHER_VERSION, f"{error}; deploy again, with farm-deploy") from None
    except PeerError as error:
        raise HostDown(Trouble.GARBLED, str(error)) from None
