"""What deploy must know of a host before it writes anything there."""

import getpass
import os
import platform
import subprocess
import sys
from typing import Any

from farm.ssh.agent.site import Site

LOGINCTL_SECONDS = 5.0


def describe(site: Site) -> dict[str, Any]:
    build = {"version": platform.python_version(), "abiflags": sys.abiflags, "system": sys.platform}
    build |= {"machine": platform.machine(), "libc": "-".join(platform.libc_ver())}
    return {"python": build, "root": str(site.root), "ends_at_logout": _ends_at_logout()}


def _ends_at_logout() -> bool:
    """Whether logind will end what this login starts, by the rule of logind.conf(5)."""
    if "XDG_SESSION_ID" not in os.environ:
        return False
    try:
        shown = subprocess.run(
            ["loginctl", "show-session"], capture_output=True, text=True, timeout=LOGINCTL_SECONDS
        )
    except OSError, subprocess.SubprocessError:
        return False
    policy = dict(line.partition("=")[::2] for line in shown.stdout.splitlines())
    spared, only = (
        policy.get("KillExcludeUsers", "").split() or ["root"],
        policy.get("KillOnlyUsers", "").split(),
    )
    user = getpass.getuser()
    return user not in spared and (user in only if only else policy.get("KillUserProcesses") == "yes")
