"""Three ways to run a command on a host. Each gives a stream to its input and from all its output.

None asks for a terminal, which would make the host look busy, and none ever prompts.
"""

import logging
import os
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import paramiko
from paramiko.hostkeys import HostKeyEntry

from farm.ssh.config import Target
from farm.ssh.deadline import Deadline
from farm.ssh.errors import HostError, LoginRefused

type Stream = socket.socket | paramiko.Channel

CONNECT_SECONDS = 15
KEEPALIVE_SECONDS = 30
BEYOND_PARAMIKO = (
    *("proxyjump", "proxycommand", "controlpath", "identityagent", "certificatefile", "pkcs11provider"),
    *("revokedhostkeys", "knownhostscommand"),
)
REFUSED = "the login was refused; set up a key (ssh-copy-id), an agent or a Kerberos ticket"
SYSTEM_SSH = (
    "BatchMode=yes",
    "RequestTTY=no",
    "RemoteCommand=none",
    "ClearAllForwardings=yes",
    "ForwardX11=no",
)

logging.getLogger("paramiko").addHandler(logging.NullHandler())  # or it prints tracebacks of its own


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
    return locally(
        [*_ssh(target, [f"-o{option}" for option in options]), *target.arguments, command], deadline
    )


def _ssh(target: Target, options: list[str]) -> list[str]:
    """Options reach only the last host, so the way there is spelt out with them."""
    program, _, rest = target["proxycommand"].removeprefix("exec ").partition(" ")
    if target["proxyjump"]:
        jump = target.jump_host()
        words = [*_ssh(jump, options), "-W", f"[{target['hostname']}]:{target['port']}", *jump.arguments]
        return ["ssh", *options, f"-oProxyCommand={shlex.join(words).replace('%', '%%')}"]
    if Path(program).name == "ssh":
        return ["ssh", *options, f"-oProxyCommand={program} {shlex.join(options)} {rest}"]
    return ["ssh", *options]


def by_paramiko(target: Target, command: str, deadline: Deadline) -> Stream:
    try:
        channel = _log_in(target, deadline).open_session()
        channel.set_combine_stderr(True)
        channel.exec_command(command)
    except (paramiko.SSHException, EOFError) as error:
        raise HostError(f"its SSH server does not answer properly: {error}") from None
    return channel


def _log_in(target: Target, deadline: Deadline) -> paramiko.Transport:
    keys, client = _key_files(target), _client_that_knows(target)
    deadline.will_close(client.close)
    carrier = _carrier(target, deadline)
    try:
        client.connect(
            target.key_name,
            username=target["user"],
            sock=carrier,
            key_filename=keys,
            allow_agent=False,
            look_for_keys=False,
            banner_timeout=CONNECT_SECONDS,
        )
    except (paramiko.SSHException, ValueError) as error:
        transport = client.get_transport()
        if transport is None or not transport.remote_version:
            raise
        has_tried = transport.auth_handler is not None
        client.close()
        raise (LoginRefused(REFUSED) if has_tried else NotForParamiko) from error
    transport = client.get_transport()
    assert transport is not None
    transport.set_keepalive(KEEPALIVE_SECONDS)
    return transport


def _key_files(target: Target) -> list[str]:
    """Return the keys, if they are all that ssh itself could try. A failed login must not be tried again."""
    names = target.settings.get("identityfile", [])
    files = [path for name in names if (path := Path(name).expanduser()).is_file()]
    has_ticket = target["gssapiauthentication"] == "yes" and shutil.which("klist")
    has_more = os.environ.get("SSH_AUTH_SOCK") or has_ticket or target["hostbasedauthentication"] == "yes"
    has_tokens = any(sign in name for name in names for sign in "%$")
    if has_more or has_tokens or not files or any(Path(f"{path}-cert.pub").exists() for path in files):
        raise NotForParamiko
    try:
        for path in files:
            paramiko.PKey.from_path(path)
    except Exception as error:  # a passphrase, or a kind of key that it does not know
        raise NotForParamiko from error
    return list(map(str, files))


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


def _carrier(target: Target, deadline: Deadline) -> socket.socket:
    address = (target["hostname"], int(target["port"]))
    try:
        connection = socket.create_connection(address, CONNECT_SECONDS)
    except OSError as error:
        cause = (error.strerror or "no answer").lower()
        raise HostError(f"cannot reach SSH on {address[0]} port {address[1]}: {cause}") from None
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    deadline.will_close(connection.close)
    return connection
