"""The user's SSH configuration and known hosts, as OpenSSH itself reads them."""

import subprocess
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from farm.hosts import Host
from farm.ssh.errors import HostError

LOOKUP_SECONDS = 10.0
SSH_PORT = 22
MAX_HOPS = 8


@dataclass(frozen=True)
class Target:
    """A destination as `ssh` would take it, and the settings that apply to it."""

    arguments: tuple[str, ...]
    config_file: str
    settings: dict[str, list[str]]

    def __getitem__(self, name: str) -> str:
        return self.settings.get(name, [""])[0]

    @property
    def key_name(self) -> str:
        """The name under which its host key is on file."""
        plain = int(self["port"]) == SSH_PORT
        return self["hostkeyalias"] or (self["hostname"] if plain else f"[{self['hostname']}]:{self['port']}")

    def route(self, hops: int = MAX_HOPS) -> list[str]:
        """Name the machines that a login passes, in order, and this one last."""
        if not hops:
            raise HostError("your ssh configuration has a loop of jump hosts")
        earlier = (
            self.jump_host().route(hops - 1) if self["proxyjump"] else self.settings.get("proxycommand", [])
        )
        return [*earlier, f"{self['user']}@{self['hostname']}:{self['port']}"]

    def jump_host(self) -> Target:
        earlier, _, last = self["proxyjump"].rpartition(",")
        return _resolve(f"ssh://{last.removeprefix('ssh://')}", self.config_file, [], earlier)

    def known_keys(self) -> list[str]:
        """Return the lines of the known-hosts files that apply, hashed and wildcard ones included."""
        names = f"{self['userknownhostsfile']} {self['globalknownhostsfile']}".split()
        paths = [path for name in names if (path := Path(name).expanduser()).is_file()]
        found = (_run(["ssh-keygen", "-F", self.key_name, "-f", str(path)]).stdout for path in paths)
        return [line for text in found for line in text.splitlines() if not line.startswith("#")]


def target_of(host: Host, config_file: str = "") -> Target:
    """Host names ignore capitals, but an alias may be defined with them."""
    user = ["-l", host.user] if host.user else []
    target = _resolve(host.name, config_file, user)
    is_alias = target["hostname"] != host.name
    if is_alias or host.spelling in ("", host.name):
        return target
    as_spelt = _resolve(host.spelling, config_file, user)
    return as_spelt if as_spelt["hostname"].lower() != host.name else target


def _resolve(destination: str, config_file: str, options: Sequence[str], jumps: str = "") -> Target:
    arguments = (*(["-F", config_file] if config_file else []), *options, "--", destination)
    shown = _run(["ssh", "-G", *["-J", jumps] * bool(jumps), *arguments])
    if shown.returncode:
        raise HostError(f"your ssh configuration is faulty: {shown.stderr.strip()}")
    settings = defaultdict(list)
    for line in shown.stdout.splitlines():
        name, _, value = line.partition(" ")
        settings[name].append(value)
    return Target(arguments, config_file, dict(settings))


def _run(command: list[str]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=LOOKUP_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise HostError(f"cannot run {command[0]} here, from the OpenSSH client: {error}") from None
