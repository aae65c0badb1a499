"""Taking a server and its install off a host."""

import os
import shutil
import socket
import time
from contextlib import suppress
from pathlib import Path

from farm.ssh.agent.keys import remove_keys
from farm.ssh.agent.packages import tidy
from farm.ssh.agent.server import stop
from farm.ssh.agent.site import Site

OWN_FOLDERS = ("packages", "cache", "config", "hosts")
TRIES, PAUSE_SECONDS = 20, 0.1  # NFS keeps a deleted file, under another name, until its last user has ended


def remove(site: Site) -> int | None:
    """Remove this host's part, and the install if no other uses it.

    Return how many others do, or nothing if the disk is read-only.
    """
    stop(site)
    if not site.root.exists():
        return 0
    if os.statvfs(site.root).f_flag & os.ST_RDONLY:
        return None
    _delete(site.own_folder)
    if others := len(list(site.root.glob("hosts/*"))):
        if not any(site.root.glob(f"hosts/{socket.gethostname()}_*")):
            _delete(site.root / "cache/gp-farm/kernels" / socket.gethostname())
        tidy(site)
        return others
    remove_keys(site)
    for name in OWN_FOLDERS:
        _delete(site.root / name)
    for name in ("identity", "made-keys"):
        (site.root / name).unlink(missing_ok=True)
    with suppress(OSError):  # it stays if the user has put something there
        site.root.rmdir()
    return 0


def _delete(folder: Path) -> None:
    for _ in range(TRIES):
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
        time.sleep(PAUSE_SECONDS)
    shutil.rmtree(folder)  # which names the cause
