"""farm-deploy where there is a jump host, a strict logind, or no room."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.farm.campus import NETWORK, RECENT_SSHD, SSHD, Campus, on_campus, sh
from tests.farm.cli import TOY, coordinator, results
from tests.farm.deploy.test_deploy import HOME, INSTALL, run_on_the_farm, undisturbed
from tests.farm.lab import until


def recent_campus(lab):
    return Campus(lab.folder, RECENT_SSHD if RECENT_SSHD.exists() else SSHD)


def a_jump_host_sees_one_failed_login_at_most(lab):
    campus = recent_campus(lab)
    config = lab.folder / "sshd_config"
    config.write_text(config.read_text().replace("PasswordAuthentication no", "PasswordAuthentication yes"))
    gateway, inner = campus.host(1), campus.host(2)
    names = [f"{NETWORK}.{number}" for number in range(100, 112)]
    for name in names:
        sh("ip", "-n", "lab2", "address", "add", f"{name}/24", "dev", "eth0")
    campus.list_hosts(*names)
    ways = [
        f"ProxyJump nobody-here@{gateway}",
        f"ProxyCommand ssh -F ssh_config -W %h:%p nobody-here@{gateway}",
    ]
    for failures, way in enumerate(ways, 1):
        campus.configure(f"Host {NETWORK}.1??\n    {way}\n")
        verdicts = campus.deploy("--stop", status=1)
        assert all("at the jump host, the login was refused" in verdicts[name] for name in names), verdicts
        assert (
            campus.failed_logins(1) == failures and "Failed password" not in (lab.folder / "log1").read_text()
        )

    # A key that only ssh can use, host keys that are all new, and one host that refuses.
    os.environ["SSH_AUTH_SOCK"] = "/run/agent"
    sh("ssh-agent", "-a", "/run/agent")
    sh("ssh-add", lab.folder / "id")
    (lab.folder / "id").unlink()
    (lab.folder / "known_hosts").write_text("")
    campus.configure(f"Host {NETWORK}.1?? {inner}\n    ProxyJump {gateway}\n")
    assert "at the jump host, its host key is unknown" in campus.deploy("--stop", status=1)[names[-1]]
    campus.list_hosts(f"nobody-here@{inner}", f"nobody-here@{inner}:50001", *names)
    verdicts = campus.deploy("--stop", "--accept-new-host-keys", status=1)
    assert all("was not running" in verdicts[name] for name in names), verdicts
    assert verdicts[inner].split(maxsplit=1)[1].startswith("the login was refused")
    assert (campus.failed_logins(1), campus.failed_logins(2)) == (2, 1)


def a_host_that_refuses_is_asked_once(lab):
    campus = recent_campus(lab)
    host = campus.host(1)
    campus.list_hosts(*(f"{host}:{port}" for port in range(50001, 50005)))
    Path("/run/authorized_keys").write_text("")
    for failures, flag in enumerate(["--no-system-ssh", "--system-ssh"], 1):
        assert "login was refused" in campus.deploy("--stop", flag, status=1)[f"{host}:50004"]
        until(lambda count=failures: campus.failed_logins(1) >= count)
        assert campus.failed_logins(1) == failures


# What logind does under KillUserProcesses=yes: all that a login starts ends with it.
STRICT_LOGIN = """#!/bin/sh
export XDG_SESSION_ID=$$ PATH=/run/bin:$PATH
sh -c "$SSH_ORIGINAL_COMMAND"
for file in $(grep -lszx XDG_SESSION_ID=$$ /proc/[0-9]*/environ); do kill $(echo $file | tr -cd 0-9) 2>/dev/null; done
"""


def where_servers_end_at_logout_a_run_holds_the_login(lab):
    campus = Campus(lab.folder)
    Path("/run/bin").mkdir()
    for name, script in {"login": STRICT_LOGIN, "loginctl": "#!/bin/sh\necho KillUserProcesses=yes"}.items():
        Path("/run/bin", name).write_text(script)
        Path("/run/bin", name).chmod(0o755)
    with (lab.folder / "sshd_config").open("a") as config:
        config.write("ForceCommand /run/bin/login\n")
    host = campus.host(1)
    campus.list_hosts(host)
    assert "KillUserProcesses=yes" in campus.deploy()[host]
    until(lambda: not campus.servers(1))
    assert campus.deploy("--status")[host].startswith("on demand")
    told = coordinator(lab.folder, "run", "--problem", TOY, "--out", "run").stderr
    assert "lost" not in told and "embedded" not in told
    assert results(lab.folder / "run") == undisturbed(lab.folder, TOY)
    until(lambda: not campus.servers(1))
    campus.deploy("--stop")
    assert "not running" in campus.deploy("--status")[host]


def fill(folder):
    subprocess.run(["dd", "if=/dev/zero", f"of={folder}/filling", "bs=1M"], capture_output=True)
    assert not shutil.disk_usage(folder).free


def a_small_full_or_read_only_home(lab):
    campus = Campus(lab.folder)
    host = campus.host(1)
    campus.list_hosts(host)

    def remount(options):
        sh("mount", "-o", f"remount,{options}", "/home")

    for options in ("ro", "rw,size=20m"):
        remount(options)
        verdict = campus.deploy(status=1)[host]
        assert "--local-disk" in verdict and 100 < int(verdict.split("needs ")[1].split()[0]) < 1000
    assert INSTALL.exists()
    assert "started" in campus.deploy("--local-disk")[host]
    assert not INSTALL.exists()
    campus.deploy("--remove")

    sh("mount", "-o", "remount,size=20m", "/var/tmp")
    campus.deploy("--local-disk", status=1)
    assert list(Path("/var/tmp").iterdir())
    campus.deploy("--remove")
    assert not list(Path("/var/tmp").iterdir())

    remount("size=500m")
    problem = Path(shutil.copy(TOY, lab.folder))
    campus.deploy(problem=problem)
    assert run_on_the_farm(lab.folder, "run", problem)
    problem.write_text(TOY.read_text() + "# edited")
    assert "toy.py has changed; deploy again" in campus.deploy("--status")[host]

    as_the_host = ("nsenter", "--mount", f"--target={campus.sshds[1].pid}", "mount")
    sh(*as_the_host, "--bind", "-o", "ro", HOME, HOME)
    assert "stopped; its files stay, since the disk is read-only" in campus.deploy("--remove")[host]
    assert not campus.servers(1)
    sh(*as_the_host, "-o", "remount,bind,rw", HOME)
    campus.deploy(problem=problem)
    fill(HOME)
    assert campus.deploy("--stop")[host].split() == ["ok", "stopped"]
    assert not campus.servers(1) and not list(INSTALL.glob("hosts/*/revivable"))
    campus.deploy("--remove")
    assert not INSTALL.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario",
    [
        a_jump_host_sees_one_failed_login_at_most,
        a_host_that_refuses_is_asked_once,
        where_servers_end_at_logout_a_run_holds_the_login,
        a_small_full_or_read_only_home,
    ],
)
def test_on_campus(scenario, tmp_path):
    on_campus(scenario, tmp_path)
