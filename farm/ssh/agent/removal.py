"""Taking a server and its install off a host."""

import shutil
import socket
from contextlib import suppress

from farm.ssh.agent.keys import remove_keys
from farm.ssh.agent.packages import tidy
from farm.ssh.agent.server import stop
from farm.ssh.agent.site import Site

OWN_FOLDERS = ("packages", "cache", "config", "hosts")


def remove(site: Site) -> int:
    """Remove this host's part, and the install if no other uses it. Return how many others do."""
    stop(site)
    shutil.rmtree(site.own_folder, ignore_errors=True)
    if others := len(list(site.root.glob("hosts/*"))):
        if not any(site.root.glob(f"hosts/{socket.gethostname()}_*")):
            shutil.rmtree(site.root / "cache/gp-farm/kernels" / socket.gethostname(), ignore_errors=True)
        tidy(site)
        return others
    remove_keys(site)
    for name in OWN_FOLDERS:
        shutil.rmtree(site.root / name, ignore_errors=True)
    for name in ("identity", "made-keys"):
        (site.root / name).unlink(missing_ok=True)
    with suppress(OSError):  # it stays if the user has put something there
        site.root.rmdir()
    return 0
