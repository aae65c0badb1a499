"""The keys that deploy puts on a host, and takes away again."""

import hashlib
import shutil
import subprocess
from contextlib import suppress

from farm.ssh.agent.site import Refusal, Site


def trade_keys(site: Site, packages: list[str], client: str) -> str:
    """Accept a coordinator's public key, and return the server's, which is made here on first use."""
    if not site.keys.exists():
        (site.root / "made-keys").touch()
    script = "from protocol.keys import *; print(Keys(default_folder()).server.public.decode())"
    made = site.python(packages, ["-c", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    lines = made.communicate()[0].decode(errors="replace").splitlines()
    if made.returncode:
        raise Refusal(f"the install does not run here: {lines[-1] if lines else made.returncode}")
    (site.keys / "clients").mkdir(exist_ok=True)
    name = f"deployed-{hashlib.sha256(client.encode()).hexdigest()[:16]}"
    if not (site.keys / "clients" / name).exists():
        (site.own_folder / name).write_text(client + "\n")
        shutil.move(site.own_folder / name, site.keys / "clients" / name)
    return lines[-1]


def remove_keys(site: Site) -> None:
    ours = list(site.keys.glob("clients/deployed-*"))
    # With keys on file for other servers, the user has since made this host a coordinator.
    if (site.root / "made-keys").exists() and not (site.keys / "servers").exists():
        ours += site.keys.glob("*.secret")
    for path in ours:
        path.unlink(missing_ok=True)
    for folder in (site.keys / "clients", site.keys, site.keys.parent):
        with suppress(OSError):
            folder.rmdir()
