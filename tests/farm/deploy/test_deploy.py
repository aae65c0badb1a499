"""farm-deploy against real SSH servers."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from emulator.arcade.chips import ORIGINALS
from emulator.arcade.roms import homemade_set, load_rom_set
from tests.farm.campus import NETWORK, Campus, on_campus, sh
from tests.farm.cli import GATED, TOY, Background, coordinator, results
from tests.farm.lab import is_gone, until
from tests.farm.projects import write_project

HOME = Path("/home/ann")
INSTALL = HOME / ".local/share/gp-farm"
GATE = Path("/run/gate")


def undisturbed(folder, problem, *flags):
    (folder / "alone").mkdir()
    coordinator(folder / "alone", "run", "--problem", problem, *flags, "--out", "run")
    return results(folder / "alone/run")


def run_on_the_farm(folder, name, problem=TOY):
    assert "embedded" not in coordinator(folder, "run", "--problem", problem, "--out", name).stderr
    return results(folder / name)


def megabytes(verdicts):
    return sorted(float(text.split()[-2]) for host, text in verdicts.items() if host != "host")


def a_shared_home_from_first_deploy_to_removal(lab):
    campus = Campus(lab.folder)
    one, two = campus.host(1), campus.host(2)
    campus.configure(f"Host Second\n    HostName {two}\n")
    campus.list_hosts(one, "Second")
    (HOME / "thesis.tex").write_text("mine")

    first = campus.deploy()
    assert "started; free, 1 worker;" in first[one] and "started; free, 1 worker;" in first["second"]
    assert megabytes(first)[0] == 0 < 10 < megabytes(first)[1]
    assert INSTALL.stat().st_mode & 0o777 == 0o700
    assert campus.servers(1)[0].username() == "ann"
    assert run_on_the_farm(lab.folder, "run") == undisturbed(lab.folder, TOY)

    again = campus.deploy()
    assert "already running" in again[one] and megabytes(again) == [0, 0]

    (damaged,) = INSTALL.glob("packages/msgpack-*/msgpack/exceptions.py")
    whole = damaged.read_bytes()
    damaged.write_bytes(bytes(len(whole)))
    assert 0 < sum(megabytes(campus.deploy())) < 2
    assert damaged.read_bytes() == whole

    assert campus.deploy("--status")[one].split()[:2] == ["free", "1"]
    assert "listening on all interfaces" in campus.deploy("--logs")[f"{one}:"]

    campus.list_hosts(one)
    assert "the install stays" in campus.deploy("--remove")[one]
    assert not campus.servers(1)
    campus.list_hosts("Second")
    assert run_on_the_farm(lab.folder, "rest") == results(lab.folder / "run")
    (INSTALL / "my-run").mkdir()
    campus.deploy("--remove")
    assert not campus.servers(2)
    assert {path.name for path in HOME.rglob("*")} <= {
        *(".bashrc", "thesis.tex", ".config", ".local", "share", "gp-farm", "my-run")
    }
    assert (INSTALL / "my-run").exists() and (HOME / "thesis.tex").exists()


def each_failure_has_its_cause_and_holds_nobody_up(lab):
    campus = Campus(lab.folder)
    hosts = [campus.host(number) for number in range(1, 6)]
    unknown, changed, refusing, old, revoked = hosts
    sh("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", lab.folder / "other")
    real, other = ((lab.folder / name).read_text() for name in ("host_key.pub", "other.pub"))
    known = f"[{changed}]:2222 {other}[{refusing}]:2222,[{old}]:2222,[{NETWORK}.254]:2222,[{NETWORK}.9]:2222 {real}"
    (lab.folder / "known_hosts").write_text(f"{known}[{revoked}]:2222 {real}@revoked [{revoked}]:2222 {real}")
    stuck, off = campus.stuck_sshd(), f"{NETWORK}.9"
    campus.list_hosts(unknown, changed, f"nobody-here@{refusing}", old, revoked, stuck, off)

    verdicts = campus.deploy("--deadline", "6", "--python", "/bin/false", status=1)
    assert "host key is unknown" in verdicts[unknown]
    assert "host key has changed" in verdicts[changed]
    assert "login was refused" in verdicts[refusing]
    assert verdicts[old].split(maxsplit=1)[1].startswith("it has no Python 3.14")
    assert "revoked" in verdicts[revoked]
    assert "not done within 6 s, while connecting" in verdicts[stuck]
    assert "cannot reach SSH" in verdicts[off]

    campus.list_hosts(unknown, changed)
    verdicts = campus.deploy("--accept-new-host-keys", status=1)
    assert "started" in verdicts[unknown] and "host key has changed" in verdicts[changed]


def a_rebooted_host_is_started_again_and_a_stopped_one_is_not(lab):
    campus = Campus(lab.folder)
    short = ("--generations", 3, "--no-report")  # a guest gets little of a busy machine
    expected = undisturbed(lab.folder, GATED, *short)
    host = campus.host(1)
    campus.list_hosts(host)
    campus.deploy(problem=GATED)
    GATE.touch()
    run = Background(lab.folder, "run", "--problem", GATED, *short, "--out", "run")
    until(lambda: "working" in campus.deploy("--status")[host])

    (server,) = campus.servers(1)
    assert "a run is using its server" in campus.deploy(problem=TOY, status=1)[host]
    assert campus.servers(1) == [server]

    campus.reboot(1)
    run.hear("has been started again")
    campus.deploy("--stop")
    run.hear("waiting for a host")
    assert not campus.servers(1)
    GATE.unlink()
    campus.deploy(problem=GATED)
    run.end()
    assert results(lab.folder / "run") == expected
    assert "replaced" in campus.deploy(problem=TOY)[host]
    assert len(list(INSTALL.glob("packages/problem-*"))) == 1


def tunnels_go_through_a_jump_host_by_either_ssh(lab):
    campus = Campus(lab.folder)
    gateway, hidden = campus.host(1), campus.host(2)
    sh("ip", "route", "add", "unreachable", hidden)
    campus.configure(f"Host inner\n    HostName {hidden}\n    ProxyJump {gateway}\n")
    campus.list_hosts("inner")
    expected = undisturbed(lab.folder, TOY)
    for flag in ("--no-system-ssh", "--system-ssh"):
        assert "through SSH" in campus.deploy(flag)["inner"]
        campus.reboot(2)
        assert run_on_the_farm(lab.folder, flag[2:]) == expected


def an_agent_holds_the_key(lab):
    campus = Campus(lab.folder)
    campus.list_hosts(campus.host(1))
    os.environ["SSH_AUTH_SOCK"] = "/run/agent"
    sh("ssh-agent", "-a", "/run/agent")
    sh("ssh-add", lab.folder / "id")
    (lab.folder / "id").unlink()
    assert "was not running" in campus.deploy("--stop")[f"{NETWORK}.1"]


def two_users_stay_apart_and_a_local_disk_outlives_the_home(lab):
    campus = Campus(lab.folder)
    host = campus.host(1)
    campus.list_hosts(host)
    campus.deploy("--local-disk")
    assert [path.name for path in HOME.iterdir()] == [".bashrc"]
    sh("mount", "-t", "tmpfs", "-o", "mode=0", "tmpfs", HOME)
    assert run_on_the_farm(lab.folder, "run") == undisturbed(lab.folder, TOY)
    (anns,) = campus.servers(1)

    os.environ["XDG_CONFIG_HOME"] = str(lab.folder / "ben")
    campus.list_hosts(f"ben@{host}")
    assert "wrong key" in campus.deploy("--status")[host]
    assert "HOST:PORT in the hosts file" in campus.deploy("--local-disk", status=1)[host]
    campus.list_hosts(f"ben@{host}:50001")
    assert "started" in campus.deploy("--local-disk")[f"{host}:50001"]
    campus.list_hosts(f"ben@{host}", f"ben@{host}:50001")
    campus.deploy("--remove")
    assert campus.servers(1) == [anns]
    assert [path.name for path in Path("/var/tmp").iterdir()] == ["gp-farm-61001"]


def a_problem_brings_its_packages_helpers_and_data(lab):
    campus = Campus(lab.folder)
    host = campus.host(1)
    campus.list_hosts(host)
    problem = write_project(lab.folder / "project")
    campus.deploy(problem=problem)
    assert list(INSTALL.glob("packages/scipy-*"))
    assert run_on_the_farm(lab.folder, "run", problem) == undisturbed(lab.folder, problem)

    rom = write_rom(lab.folder / "rom")
    arcade = Background(lab.folder, "score", "champion-builtin", "--rom", rom)
    arcade.hear("needs your own ROM set")
    arcade.process.kill()
    arcade.process.wait()
    campus.deploy("--rom", rom, problem=problem)
    (copy,) = INSTALL.glob("packages/rom-*/own-files")
    assert load_rom_set(copy) == load_rom_set(rom)
    assert f"--rom={copy}" in campus.servers(1)[0].cmdline()


def write_rom(folder):
    folder.mkdir()
    for name, contents in homemade_set(
        "pacman", {name: bytes(chip.size) for name, chip in ORIGINALS.items()}
    ).files.items():
        (folder / name).write_bytes(contents)
    return folder


def a_stale_pid_is_never_signalled(lab):
    campus = Campus(lab.folder)
    campus.list_hosts("localhost")
    os.environ["XDG_DATA_HOME"] = "/var/tmp/data"
    assert "started" in campus.deploy()["localhost"]
    (path,) = Path("/var/tmp/data").rglob("server.json")
    record = json.loads(path.read_text())
    server = psutil.Process(record["pid"])
    assert [each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"] == ["127.0.0.1"]
    assert run_on_the_farm(lab.folder, "run") == undisturbed(lab.folder, TOY)

    bystander = psutil.Popen(["sleep", "100"])
    path.write_text(json.dumps({**record, "pid": bystander.pid}))
    assert "was not running" in campus.deploy("--stop")["localhost"]
    path.write_text(json.dumps({**record, "birth": "another-host " + record["birth"].partition(" ")[2]}))
    assert "was not running" in campus.deploy("--stop")["localhost"]
    assert not is_gone(bystander) and not is_gone(server)


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario",
    [
        a_shared_home_from_first_deploy_to_removal,
        each_failure_has_its_cause_and_holds_nobody_up,
        a_rebooted_host_is_started_again_and_a_stopped_one_is_not,
        tunnels_go_through_a_jump_host_by_either_ssh,
        an_agent_holds_the_key,
        two_users_stay_apart_and_a_local_disk_outlives_the_home,
        a_problem_brings_its_packages_helpers_and_data,
        a_stale_pid_is_never_signalled,
    ],
)
def test_on_campus(scenario, tmp_path):
    on_campus(scenario, tmp_path)


def test_help_imports_nothing_heavy():
    code = "import sys, farm.commands.deploy as d; d.build_parser(); print(*sys.modules)"
    assert not {"paramiko", "zmq", "rich"} & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )
