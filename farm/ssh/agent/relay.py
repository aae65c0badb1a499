"""The far end of a tunnel, which needs no port forwarding from sshd."""

import os
import socket
import sys
import threading
from contextlib import suppress

from farm.ssh.agent.site import BLOCK_BYTES, Site, reply


def relay(site: Site, address: str) -> None:
    """Reply, then join this conversation to the server's port until either ends."""
    server = socket.create_connection((address, site.port))
    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    reply(result=None)
    threading.Thread(target=_pass_replies, args=(server,), daemon=True).start()
    with suppress(OSError):
        while block := os.read(sys.stdin.fileno(), BLOCK_BYTES):
            server.sendall(block)
    os._exit(0)


def _pass_replies(server: socket.socket) -> None:
    with suppress(OSError):
        while block := server.recv(BLOCK_BYTES):
            sys.stdout.buffer.write(block)
            sys.stdout.buffer.flush()
    os._exit(0)
