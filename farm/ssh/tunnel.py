"""A loopback port here that leads, for one connection, to a server that only SSH reaches."""

import socket
import threading
from contextlib import suppress

from farm.ssh.agent.site import BLOCK_BYTES
from farm.ssh.client import AgentClient
from farm.ssh.shells import Stream

LOOPBACK = "127.0.0.1"
ACCEPT_SECONDS = 10.0


def open_tunnel(agent: AgentClient, bind: str) -> int:
    """Give the agent's connection over to a tunnel, which ends with it, and return the tunnel's port."""
    agent.call("relay", address=bind if bind not in ("", "*") else LOOPBACK)
    listener = socket.create_server((LOOPBACK, 0))
    listener.settimeout(ACCEPT_SECONDS)
    port = listener.getsockname()[1]
    threading.Thread(target=_serve, args=(listener, agent), daemon=True).start()
    return port


def _serve(listener: socket.socket, agent: AgentClient) -> None:
    try:
        with listener:
            near, _ = listener.accept()
        agent.deadline.will_close(near.close)
        agent.deadline.will_close(lambda: near.shutdown(socket.SHUT_RDWR))
        near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        near.sendall(agent.unread)
    except OSError:
        agent.deadline.close()
    else:
        threading.Thread(target=_pump, args=(agent.stream, near, agent), daemon=True).start()
        _pump(near, agent.stream, agent)


def _pump(source: Stream, sink: Stream, agent: AgentClient) -> None:
    with suppress(OSError, EOFError):
        while block := source.recv(BLOCK_BYTES):
            sink.sendall(block)
    agent.deadline.close()
