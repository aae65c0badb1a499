"""The server's process: starting it, finding it again and stopping it."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from farm.ssh.agent.site import Refusal, Site

STOP_SECONDS = 5.0
STATE_FIELD, START_FIELD = 0, 19  # of /proc/PID/stat, after the command's name


def running(site: Site) -> dict[str, Any] | None:
    """Return the plan of the server, if it is running."""
    return site.record()["plan"] if _pid(site) else None


def start(site: Site, plan: dict[str, Any]) -> None:
    """Start a server, in place of any other. Its plan has `packages`, `arguments` and `files`."""
    with site.turn():
        _end(site)
        site.update(plan=plan)
        site.revivable.touch()
        _launch(site, plan)


def revive(site: Site) -> bool:
    """Start the server again if it has gone by itself, and say whether that was needed."""
    if not site.revivable.exists():
        raise Refusal("its server has been stopped; run farm-deploy")
    with site.turn():
        if is_gone := not _pid(site):
            _launch(site, site.record()["plan"])
    return is_gone


def stop(site: Site) -> bool:
    with site.turn():
        with suppress(OSError):  # on a read-only disk, where no server can start
            site.revivable.unlink()
        return _end(site)


def logs(site: Site, lines: int) -> list[str]:
    return site.log.read_text(errors="replace").splitlines()[-lines:] if site.log.exists() else []


def _launch(site: Site, plan: dict[str, Any]) -> None:
    files = [f"{flag}={site.root / 'packages' / path}" for flag, path in plan["files"]]
    ours, theirs = os.pipe()
    arguments = [
        "-m",
        "farm.commands.server",
        f"--port={site.port}",
        f"--ready-fd={theirs}",
        f"--log={site.log}",
    ]
    with os.fdopen(ours, "rb") as ready:
        with os.fdopen(theirs, "wb"), site.log.open("ab") as log:
            server = site.python(
                plan["packages"],
                [*arguments, *plan["arguments"], *files],
                stdout=log,
                stderr=log,
                pass_fds=[theirs],
                start_new_session=True,
            )
        try:
            site.update(pid=server.pid, birth=birth_of(server.pid))
        except OSError:
            server.kill()  # nothing could find it again
            raise
        if not ready.readline():
            server.wait()
            raise Refusal(f"the server did not start: {''.join(logs(site, 1))}")


def _end(site: Site) -> bool:
    was_running = bool(_pid(site))
    for number in (signal.SIGTERM, signal.SIGKILL):
        if pid := _pid(site):
            with suppress(ProcessLookupError):
                os.kill(pid, number)
            deadline = time.monotonic() + STOP_SECONDS
            while _pid(site) and time.monotonic() < deadline:
                time.sleep(0.02)
    return was_running


def _pid(site: Site) -> int | None:
    record = site.record()
    return record["pid"] if record.get("birth") and birth_of(record["pid"]) == record["birth"] else None


def birth_of(pid: int) -> str | None:
    """Return what tells this process from any other that has had its pid, on this host or another."""
    if sys.platform != "linux":
        shown = subprocess.run(["ps", "-o", "lstart=", "-p", str(pid)], capture_output=True, text=True)
        return f"{socket.gethostname()} {shown.stdout.strip()}" if shown.stdout else None
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return None if fields[STATE_FIELD] == "Z" else f"{socket.gethostname()} {boot} {fields[START_FIELD]}"
