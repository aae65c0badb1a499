"""A server's folders and record on a host, and what the agent's other parts share."""

import fcntl
import json
import os
import shutil
import socket
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

REPLY_MARK = "gp-farm-reply "  # login scripts print things too
BLOCK_BYTES = 2**16


class Refusal(Exception):
    """A cause that the user should read as it is."""


def user_folder(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual) / "gp-farm"


def read_json(path: Path) -> dict[str, Any]:
    try:
        return json.loads(path.read_text())
    except FileNotFoundError, ValueError:
        return {}


class Site:
    """One server's place on this host. Hosts with a shared home share `root`, and each has a folder of its own."""

    def __init__(self, port: int, local_disk: str) -> None:
        self.port, self.local_disk = port, local_disk
        home = user_folder("XDG_DATA_HOME", ".local/share")
        self.root = Path(local_disk) / f"gp-farm-{os.getuid()}" if local_disk else home
        config = self.root / "config/gp-farm" if local_disk else user_folder("XDG_CONFIG_HOME", ".config")
        self.keys = config / "keys"
        self.own_folder = self.root / "hosts" / f"{socket.gethostname()}_{port}"
        self.log = self.own_folder / "server.log"
        self.revivable = self.own_folder / "revivable"  # stopping deletes it, which a full disk allows
        if local_disk and os.path.lexists(self.root) and self.root.lstat().st_uid != os.getuid():
            raise Refusal(f"{self.root} belongs to another account; choose another --local-disk")

    def prepare(self) -> str:
        """Make the folders, and return what tells this install from those that other hosts see."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.root.chmod(0o700)
        self.own_folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):  # a link is made whole or not at all, so the first writer wins
            (self.root / "identity").symlink_to(uuid.uuid4().hex)
        return str((self.root / "identity").readlink())

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.root).free

    def python(self, packages: list[str], arguments: list[str], **options: Any) -> subprocess.Popen[bytes]:
        """Run Python with our packages and none of the host's own."""
        path = os.pathsep.join(str(self.root / "packages" / name) for name in packages)
        folders = {"XDG_CACHE_HOME": self.root / "cache", "XDG_CONFIG_HOME": self.keys.parent.parent}
        folders |= {"HOME": self.root} if self.local_disk else {}
        environment = {**os.environ, "PYTHONPATH": path, **{key: str(at) for key, at in folders.items()}}
        command = [sys.executable, "-S", "-P", *arguments]
        return subprocess.Popen(command, cwd=self.root, env=environment, stdin=subprocess.DEVNULL, **options)

    def record(self) -> dict[str, Any]:
        return read_json(self.own_folder / "server.json")

    def update(self, **changes: Any) -> None:
        draft = self.own_folder / f"server.{os.getpid()}"
        draft.write_text(json.dumps({**self.record(), **changes}))
        draft.replace(self.own_folder / "server.json")

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Two coordinators may find a server gone at the same moment."""
        with ExitStack() as held:
            with suppress(OSError):  # then nothing can be started either, but a server can still be stopped
                fcntl.flock(held.enter_context((self.own_folder / "lock").open("a")), fcntl.LOCK_EX)
            yield


def reply(**content: Any) -> None:
    print(f"\n{REPLY_MARK}{json.dumps(content)}", flush=True)
