"""What the coordinator's machine remembers of each server that it deployed."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from farm.files import replace_text
from farm.hosts import Host
from protocol.keys import default_folder


@dataclass(frozen=True)
class Deployment:
    ssh_config: str = ""
    system_ssh: bool = False
    python: str = ""
    local_disk: str = ""
    user: str | None = None
    address: str = ""  # what an ssh alias stands for
    bind: str = ""
    tunnel: bool = False  # only SSH reaches it
    on_demand: bool = False  # its server ends with the login that starts it, so each run starts its own
    is_complete: bool = True
    files: dict[str, str] = field(default_factory=dict)  # the user's own that were sent, and a hash of each

    def save(self, host: Host) -> None:
        _path(host).parent.mkdir(parents=True, exist_ok=True)
        replace_text(_path(host), json.dumps(asdict(self), indent=2) + "\n")


def deployment_of(host: Host) -> Deployment | None:
    try:
        return Deployment(**json.loads(_path(host).read_text()))
    except OSError, ValueError, TypeError:
        return None


def forget_deployment(host: Host) -> None:
    _path(host).unlink(missing_ok=True)
    with suppress(OSError):
        _path(host).parent.rmdir()


def _path(host: Host) -> Path:
    return default_folder().parent / "deployed" / f"{host.name}_{host.port}.json"
