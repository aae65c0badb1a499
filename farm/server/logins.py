"""Who is logged in to this machine, and whether a server should give way to them."""

import re
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import psutil

OVERRIDE_FLAG = "--ignore-unreadable-logins"
GREETERS = frozenset({"gdm", "Debian-gdm", "gdm-greeter", "lightdm", "sddm", "lxdm", "greeter"})
UTMP = Path("/var/run/utmp")
UTMP_RECORD_BYTES = (384, 400)  # on x86-64, and on other 64-bit Linux
LOGIND = Path("/run/systemd/seats")
LOGINCTL_SECONDS = 2.0
PROPERTIES = ("Name", "Class", "State", "Seat", "TTY", "Type")
GRAPHICAL = ("x11", "wayland", "mir")
DISPLAY = re.compile(r"localhost|:\d+(\.\d+)?")  # psutil gives the first for :0; GNU screen writes :pts/0:S.0


class Login(NamedTuple):
    user: str
    terminal: str
    at_console: bool


class LoginRule(NamedTuple):
    account: str  # the server's own
    ignore_unreadable: bool = False

    @classmethod
    def for_this_account(cls, ignore_unreadable: bool) -> LoginRule:
        return cls(psutil.Process().username(), ignore_unreadable)

    def refusal(self, logins: Iterable[Login] | None, coordinator_is_local: bool) -> str:
        """Return why a coordinator gets no work done, or nothing if it does."""
        if logins is None:
            if coordinator_is_local or self.ignore_unreadable:
                return ""
            return f"cannot tell who is logged in; start its server with {OVERRIDE_FLAG} to work anyway"
        for user, terminal, at_console in logins:
            if user not in GREETERS and (user != self.account or (at_console and not coordinator_is_local)):
                return f"{user} is logged in" + (f" on {terminal}" if terminal else "")
        return ""


def read_logins() -> list[Login] | None:
    """Return the logins that utmp and logind know of, or `None` if neither can be read."""
    readings = [reading for reading in (_from_utmp(), _from_logind()) if reading is not None]
    return [login for reading in readings for login in reading] if readings else None


def _from_utmp() -> list[Login] | None:
    if sys.platform == "linux" and not _utmp_is_readable():  # psutil would report an empty machine
        return None
    return [
        Login(user.name, user.terminal or "", _is_console(user.host or "", user.terminal or ""))
        for user in psutil.users()
        if not user.pid or psutil.pid_exists(user.pid)  # a record can outlive its login
    ]


def _utmp_is_readable() -> bool:
    try:
        size = len(UTMP.read_bytes())
    except OSError:
        return False
    return any(size % record == 0 for record in UTMP_RECORD_BYTES)


def _is_console(origin: str, terminal: str) -> bool:
    return bool(DISPLAY.fullmatch(origin)) if origin else not terminal.startswith("pts/")


def _from_logind() -> list[Login] | None:
    if not LOGIND.exists():
        return None
    try:
        listing = _loginctl("list-sessions", "--no-legend")
        listing.check_returncode()
        names = [line.split()[0] for line in listing.stdout.splitlines() if line.strip()]
        wanted = [f"--property={name}" for name in PROPERTIES]
        # One that has ended since the listing makes this fail, yet the others are still shown.
        shown = [_loginctl("show-session", *wanted, "--", name).stdout for name in names]
    except OSError, subprocess.SubprocessError:
        return None
    records = [dict(line.partition("=")[::2] for line in text.splitlines()) for text in shown]
    return [_login(record) for record in records if _is_person(record)]


def _loginctl(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = ["loginctl", *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=LOGINCTL_SECONDS)


def _is_person(record: Mapping[str, str]) -> bool:
    # "closing" is someone who has logged out and left a process behind, as a deployed server is.
    is_present = record.get("Class", "").startswith("user") and record.get("State") != "closing"
    # Tunnels, scp and other farms have no terminal, seat or desktop.
    return is_present and bool(record.get("TTY") or record.get("Seat") or record.get("Type") in GRAPHICAL)


def _login(record: Mapping[str, str]) -> Login:
    seat = record.get("Seat", "")
    return Login(record.get("Name", ""), record.get("TTY") or seat, at_console=bool(seat))
