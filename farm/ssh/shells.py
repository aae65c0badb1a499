"""Three ways to run a command on a host. Each gives a stream to its input and from all its output.

None asks for a terminal, which would make the host look busy, and none ever prompts.
"""

import logging
import os
import socket
import subprocess
import threading
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path
from typing import TypeAlias

import paramiko
from paramiko.hostkeys import HostKeyEntry

from farm.ssh.config import Target
from farm.ssh.deadline import Deadline
from farm.ssh.errors import HostError

Stream: TypeAlias = socket.socket | paramiko.Channel

CONNECT_SECONDS = 15
KEEPALIVE_SECONDS = 30
LOGINS_THROUGH_A_JUMP_HOST = 8  # at a time: sshd starts dropping them at ten
BEYOND_PARAMIKO = ("proxycommand", "identityagent", "certificatefile", "revokedhostkeys", "knownhostscommand")
SYSTEM_SSH = (
    "BatchMode=yes",
    "RequestTTY=no",
    "RemoteCommand=none",
    "ClearAllForwardings=yes",
    "ForwardX11=no",
)

logging.getLogger("paramiko").addHandler(logging.NullHandler())  # or it prints tracebacks of its own
_jump_turns: dict[str, threading.Semaphore] = defaultdict(
    lambda: threading.Semaphore(LOGINS_THROUGH_A_JUMP_HOST)
)


class NotForParamiko(Exception):
    """The system's ssh may do better, and has the last word on host keys."""


def locally(command: list[str], deadline: Deadline) -> Stream:
    ours, theirs = socket.socketpair()
    environment = {**os.environ, "SSH_ASKPASS_REQUIRE": "never"}
    with theirs:
        ends = {"stdin": theirs.fileno(), "stdout": theirs.fileno(), "stderr": theirs.fileno()}
        process = subprocess.Popen(command, **ends, env=environment, start_new_session=True)  # type: ignore[call-overload]
    for closer in (ours.close, process.wait, process.kill, lambda: ours.shutdown(socket.SHUT_RDWR)):
        deadline.will_close(closer)
    return ours


def by_system_ssh(target: Target, command: str, deadline: Deadline, accept_new_keys: bool) -> Stream:
    options = [*SYSTEM_SSH, f"ConnectTimeout={CONNECT_SECONDS}", f"ServerAliveInterval={KEEPALIVE_SECONDS}"]
    options += ["StrictHostKeyChecking=accept-new"] * accept_new_keys
    return locally(["ssh", *(f"-o{option}" for option in options), *target.arguments, command], deadline)


def by_paramiko(target: Target, command: str, deadline: Deadline) -> Stream:
    try:
        channel = _log_in(target, deadline).open_session()
        channel.set_combine_stderr(True)
        channel.exec_command(command)
    except (paramiko.SSHException, EOFError) as error:
        raise HostError(f"its SSH server does not answer properly: {error}") from None
    return channel


def turn_at_jump_host(target: Target) -> threading.Semaphore | nullcontext[None]:
    return _jump_turns[target["proxyjump"]] if target["proxyjump"] else nullcontext()


def _log_in(target: Target, deadline: Deadline) -> paramiko.Transport:
    client = _client_that_knows(target)
    deadline.will_close(client.close)
    carrier = _carrier(target, deadline)
    files = [Path(name).expanduser() for name in target.settings.get("identityfile", [])]
    try:
        client.connect(
            target.key_name,
            username=target["user"],
            sock=carrier,
            key_filename=[str(file) for file in files if file.is_file()],
            allow_agent=target["identitiesonly"] != "yes",
            look_for_keys=False,
            banner_timeout=CONNECT_SECONDS,
        )
    except (paramiko.SSHException, ValueError) as error:
        transport = client.get_transport()
        if transport is not None and transport.remote_version:  # it speaks SSH, so it is keys that failed
            client.close()
            raise NotForParamiko from error
        raise
    transport = client.get_transport()
    assert transport is not None
    transport.set_keepalive(KEEPALIVE_SECONDS)
    return transport


def _client_that_knows(target: Target) -> paramiko.SSHClient:
    """Return a client that accepts the target's known host keys and no other."""
    lines = target.known_keys()
    if (
        not lines
        or any(line.startswith("@") for line in lines)
        or any(target[name] for name in BEYOND_PARAMIKO)
    ):
        raise NotForParamiko
    client = paramiko.SSHClient()
    for entry in map(HostKeyEntry.from_line, lines):
        if entry is not None and entry.key is not None:
            client.get_host_keys().add(target.key_name, entry.key.get_name(), entry.key)
    return client


def _carrier(target: Target, deadline: Deadline) -> Stream:
    address = (target["hostname"], int(target["port"]))
    if jump_host := target.jump_host():
        return _log_in(jump_host, deadline).open_channel("direct-tcpip", address, ("", 0))
    try:
        connection = socket.create_connection(address, CONNECT_SECONDS)
    except OSError as error:
        cause = (error.strerror or "no answer").lower()
        raise HostError(f"cannot reach SSH on {address[0]} port {address[1]}: {cause}") from None
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    deadline.will_close(connection.close)
    return connection
