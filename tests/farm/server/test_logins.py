"""Giving way: the rule itself, and real login records in a mount namespace."""

import os
import platform
import struct
import subprocess
import time
from pathlib import Path

import pytest

import farm.network.link
from farm.network import Farm
from farm.server.logins import OVERRIDE_FLAG, Login, LoginRule, read_logins
from protocol.limits import PULSE_SECONDS
from tests.farm.lab import (
    ANTICS,
    CATALOG,
    PATIENCE_SECONDS,
    SERVER,
    SERVER_IN_AN_EMPTY_ROOM,
    after_one_plain,
    expected,
    in_namespaces,
    is_gone,
    trials,
    until,
)
from tests.farm.problems import antics

UTMP = Path("/run/utmp")


@pytest.mark.parametrize(
    ("logins", "refuses_local", "refuses_remote"),
    [
        ([], False, False),
        (None, False, True),
        ([Login("alice", "tty2", at_console=True)], True, True),
        ([Login("alice", "pts/0", at_console=False)], True, True),
        ([Login("me", "tty2", at_console=True)], False, True),
        ([Login("me", "pts/0", at_console=False)], False, False),
        ([Login("gdm", "tty1", at_console=True)], False, False),
    ],
)
def test_the_rule(logins, refuses_local, refuses_remote):
    refusals = [bool(LoginRule("me").refusal(logins, is_local)) for is_local in (True, False)]
    assert refusals == [refuses_local, refuses_remote]


def test_the_override_covers_unreadable_logins_alone():
    rule = LoginRule("me", ignore_unreadable=True)
    assert rule.refusal(None, coordinator_is_local=False) == ""
    assert rule.refusal([Login("alice", "tty2", True)], False) == "alice is logged in on tty2"


def empty_the_run_folder():
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/run"], check=True)


def record(user, origin=b":0", pid=1):
    layout = "=hxxi32s4s32s256shhiii16s20x"  # glibc on x86-64; 7 is USER_PROCESS
    return struct.pack(layout, 7, pid, b"tty2", b"tty2", user, origin, 0, 0, 0, 0, 0, b"")


def utmp_is_read_with_care(lab):
    empty_the_run_folder()
    assert read_logins() is None
    for content, logins in [
        (b"garbled", None),
        (b"", []),
        (record(b"alice", pid=2**30), []),
        (record(b"alice", b":1"), [Login("alice", "tty2", at_console=True)]),
        (record(b"alice", b":pts/0:S.0"), [Login("alice", "tty2", at_console=False)]),  # GNU screen
        (record(b"alice", b"::1"), [Login("alice", "tty2", at_console=False)]),
    ]:
        UTMP.write_bytes(content)
        assert read_logins() == logins


LOGINCTL = """#!/bin/sh
for last; do :; done
case $last in
    --no-legend) printf ' 1 1000 alice seat0\\nc2 120 gdm\\n 3\\n 4\\n 5\\n 6\\n 7\\n 8\\n';;
    1) printf 'Name=alice\\nClass=user\\nState=active\\nSeat=seat0\\nTTY=\\n';;
    c2) printf 'Name=gdm\\nClass=greeter\\nState=online\\nSeat=seat0\\nTTY=tty1\\n';;
    3) printf 'Name=bob\\nClass=user\\nState=closing\\nSeat=\\nTTY=\\n';;
    4) printf 'Name=carol\\nClass=manager\\nState=active\\nSeat=\\nTTY=\\n';;
    5) printf 'Name=dan\\nClass=user\\nState=active\\nSeat=\\nTTY=pts/3\\n';;
    7) printf 'Name=tunnel\\nClass=user\\nState=active\\nSeat=\\nTTY=\\nType=tty\\n';;
    8) printf 'Name=eve\\nClass=user\\nState=active\\nSeat=\\nTTY=\\nType=x11\\n';;
    *) exit 1;;
esac
"""


def logind_is_asked_too(lab):
    empty_the_run_folder()
    Path("/run/systemd/seats").mkdir(parents=True)
    os.environ["PATH"] = str(lab.folder)
    loginctl = lab.folder / "loginctl"
    loginctl.write_text(LOGINCTL)
    loginctl.chmod(0o700)
    assert read_logins() == [
        Login("alice", "seat0", at_console=True),
        Login("dan", "pts/3", at_console=False),
        Login("eve", "", at_console=False),
    ]
    loginctl.write_text("#!/bin/sh\nexit 1")
    assert read_logins() is None


def a_login_stops_the_work_and_a_logout_resumes_it(lab):
    empty_the_run_folder()
    UTMP.write_bytes(b"")
    server = lab.server(command=SERVER)
    remote = lab.farm(server.name)
    running = lab.start(remote, after_one_plain(2, antics.SPAWN))
    lab.at_the_gate(1)
    family = server.process.children(recursive=True)
    assert len(family) == 6
    UTMP.write_bytes(record(b"alice"))
    until(lambda: all(map(is_gone, family)))
    lab.hear("busy: alice is logged in on tty2")
    lab.open_the_gate()
    assert lab.finish(lab.farm(workers=1), trials(3)) == expected(3)  # the embedded server never refuses
    assert not running.done()
    assert not server.process.children()
    UTMP.write_bytes(b"")
    assert running.result(PATIENCE_SECONDS) == expected(2)
    assert remote.tallies[server.name].troubles["busy"] == 1


def a_login_ends_idle_workers_after_the_run(lab):
    empty_the_run_folder()
    UTMP.write_bytes(b"")
    *python, script = SERVER_IN_AN_EMPTY_ROOM
    script = script.replace("s.read_logins = list", "import farm.server.pool as p; p.IDLE_SECONDS = 1000")
    server = lab.server(command=[*python, script])
    lab.list_hosts(server.name)
    with Farm(CATALOG, lab.hosts_file) as ended:
        assert ended.evaluator(ANTICS)(trials(3)) == expected(3)
    time.sleep(PULSE_SECONDS + 1)  # by when the server knows that the coordinator has left
    assert server.process.children()
    UTMP.write_bytes(record(b"alice"))
    until(lambda: not server.process.children())


def unreadable_logins_keep_other_machines_out(lab):
    empty_the_run_folder()
    wary, trusting = lab.server(command=SERVER), lab.server(command=[*SERVER, OVERRIDE_FLAG])
    assert lab.finish(lab.farm(wary.name), trials(3)) == expected(3)
    farm.network.link.this_machine = lambda: "a laptop, through a tunnel to loopback"
    assert lab.finish(lab.farm(wary.name, trusting.name), trials(3)) == expected(3)
    assert lab.hear(OVERRIDE_FLAG).startswith(wary.name)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="writes login records as x86-64 lays them out")
@pytest.mark.parametrize(
    "scenario",
    [
        utmp_is_read_with_care,
        logind_is_asked_too,
        a_login_stops_the_work_and_a_logout_resumes_it,
        a_login_ends_idle_workers_after_the_run,
        unreadable_logins_keep_other_machines_out,
    ],
)
def test_with_login_records_of_its_own(scenario, tmp_path):
    in_namespaces("-rm", scenario, tmp_path)
