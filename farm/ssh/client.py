"""A conversation with the agent on one host."""

import json
import shlex
import sys
from collections import deque
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from farm.hosts import Host
from farm.ssh import agent, shells
from farm.ssh.agent.site import BLOCK_BYTES, REPLY_MARK
from farm.ssh.config import Target, target_of
from farm.ssh.deadline import Deadline
from farm.ssh.deployment import Deployment
from farm.ssh.errors import HostError, LoginRefused, NoRoom
from farm.ssh.gates import turn_to_log_in

AGENT_MODULES = (
    "site",
    "host",
    "packages",
    "keys",
    "server",
    "removal",
    "relay",
    "main",
)  # each after those it imports
AGENT_SOURCES = {
    f"{agent.__name__}.{name}": (files(agent) / f"{name}.py").read_text(encoding="utf-8")
    for name in AGENT_MODULES
}
AGENT = f"""
import sys, types
for name, source in {AGENT_SOURCES!r}.items():
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(source, name, "exec"), vars(module))
module.main()
""".encode()
BOOTSTRAP = f"import sys; exec(sys.stdin.buffer.read({len(AGENT)}))"
PYTHONS = (f"python3.{sys.version_info.minor}", "python3", *(f"python3.{minor}" for minor in range(14, 20)))
NO_PYTHON = "it has no Python 3.14 or later on its PATH; name one with --python"
LONGEST_LINE = 2**22
LOGIN_CAUSES = {
    "REMOTE HOST IDENTIFICATION HAS CHANGED": "its host key has changed; check that, then mend known_hosts",
    "REVOKED HOST KEY": "its host key is revoked",
    "Host key verification failed": "its host key is unknown; log in once, or pass --accept-new-host-keys",
    "Permission denied (": shells.REFUSED,
    "Too many authentication failures": "it was offered too many keys; set IdentitiesOnly for it",
}
PROXY_ENDED = ("closed by UNKNOWN port 65535", "kex_exchange_identification", "ssh_exchange_identification")


class AgentClient:
    def __init__(
        self, host: Host, deployment: Deployment, deadline: Deadline, accept_new_keys: bool = False
    ) -> None:
        self.deadline = deadline
        self._site = {"port": host.port, "local_disk": deployment.local_disk}
        self.unread = b""
        self._noise: deque[str] = deque(maxlen=20)
        if host.is_this_account:
            self.address = host.name
            self._greet(
                shells.locally([deployment.python or sys.executable, "-I", "-c", BOOTSTRAP], deadline)
            )
        else:
            target = target_of(replace(host, user=host.user or deployment.user), deployment.ssh_config)
            self.address = target["hostname"]
            with turn_to_log_in(target.route(), deadline):
                self._greet(_over_ssh(target, deployment, deadline, accept_new_keys))

    def call(self, method: str, upload: Path | None = None, /, **arguments: Any) -> Any:
        """Call one of the agent's functions, and return its result."""
        request = json.dumps({"site": self._site, "call": method, "arguments": arguments})
        with suppress(OSError):  # the reply, or what the host said last, gives the cause
            self.stream.sendall(request.encode() + b"\n")
            if upload is not None:
                self._send_file(upload)
        answer = self._next_reply()
        if "error" in answer:
            raise (NoRoom if answer.get("no_room") else HostError)(str(answer["error"]))
        return answer.get("result")

    def _greet(self, stream: shells.Stream) -> None:
        self.stream = stream
        with suppress(OSError):
            stream.sendall(AGENT)
        self.running_plan = self.call("running")

    def _send_file(self, path: Path) -> None:
        with path.open("rb") as file:
            while block := file.read(BLOCK_BYTES):
                self.stream.sendall(block)

    def _next_reply(self) -> dict[str, Any]:
        while True:
            text = self._next_line()
            if text.startswith(REPLY_MARK):
                with suppress(ValueError):
                    return dict(json.loads(text.removeprefix(REPLY_MARK)))
            if text:
                self._noise.append(text)

    def _next_line(self) -> str:
        while b"\n" not in self.unread:
            block = b""
            with suppress(OSError):
                block = self.stream.recv(BLOCK_BYTES)
            if not block or len(self.unread) > LONGEST_LINE:
                raise self._cause_of_ending()
            self.unread += block
        line, _, self.unread = self.unread.partition(b"\n")
        return line.decode(errors="replace").strip()

    def _cause_of_ending(self) -> HostError:
        for sign, cause in LOGIN_CAUSES.items():
            if any(sign in line for line in self._noise):
                on_the_way = any(each in self._noise[-1] for each in PROXY_ENDED)
                return LoginRefused("at the jump host, " * on_the_way + cause, on_the_way)
        return HostError(self._noise[-1] if self._noise else "the connection ended")


def _over_ssh(
    target: Target, deployment: Deployment, deadline: Deadline, accept_new_keys: bool
) -> shells.Stream:
    command = _agent_command([deployment.python] if deployment.python else list(dict.fromkeys(PYTHONS)))
    if not deployment.system_ssh:
        with suppress(shells.NotForParamiko):
            return shells.by_paramiko(target, command, deadline)
    return shells.by_system_ssh(target, command, deadline, accept_new_keys)


def _agent_command(pythons: list[str]) -> str:
    """One line for `sh`, quoted so that any login shell hands it on as it is."""
    is_recent = shlex.quote("import sys; sys.exit(sys.version_info < (3, 14))")
    attempt = f'"$p" -c {is_recent} </dev/null 2>/dev/null && exec "$p" -I -c {shlex.quote(BOOTSTRAP)}'
    return shlex.join(
        [
            "sh",
            "-c",
            f"for p in {shlex.join(pythons)}; do {attempt}; done; echo; echo {shlex.quote(NO_PYTHON)}",
        ]
    )
