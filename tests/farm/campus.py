"""Lab machines with a real sshd each, in namespaces of the test's own, with ordinary accounts.

A scenario runs as the first process of new mount, network and process namespaces. Its accounts, homes and
login records exist only there, and every process that it starts ends with it.
"""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.farm.cli import COMMANDS, TOY
from tests.farm.lab import in_namespaces, is_gone, until

SSHD = "/usr/sbin/sshd"
RECENT_SSHD = Path(sys.prefix, "openssh/bin/sshd")  # which .ci/run installs
ACCOUNTS = {"ann": 61001, "ben": 61002}
NETWORK = "10.77.0"

SSHD_CONFIG = """
HostKey {folder}/host_key
AuthorizedKeysFile /run/authorized_keys
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
PidFile none
Port 2222
SetEnv PATH={python}/bin:/usr/local/bin:/usr/bin:/bin
"""
SSH_CONFIG = """
Host *
    User ann
    Port 2222
    IdentityFile {folder}/id
    UserKnownHostsFile {folder}/known_hosts
    GlobalKnownHostsFile /dev/null
"""


def on_campus(scenario, folder):
    if os.geteuid() != 0 or not (Path(SSHD).exists() and shutil.which("ip")):
        pytest.skip("needs root, and Debian's openssh-server and iproute2")
    in_namespaces("-mnpf", scenario, folder)


def sh(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


class Campus:
    def __init__(self, folder, sshd=SSHD):
        self.sshd = sshd
        self.folder = folder
        self.sshds = {}
        os.environ["XDG_CONFIG_HOME"] = str(folder / "config")
        sh("mount", "-t", "proc", "proc", "/proc")
        sh("mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", "/var")
        Path("/var/run").symlink_to("/run")
        for name in ("tmp", "empty"):
            Path("/var", name).mkdir(mode=0o755)
        for place in ("/run", "/home", "/var/tmp"):
            sh("mount", "-t", "tmpfs", "tmpfs", place)
        Path("/run/sshd").mkdir(mode=0o755)
        Path("/run/utmp").touch()
        self._make_accounts()
        for name in ("id", "host_key"):
            sh("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name)
        shutil.copy(folder / "id.pub", "/run/authorized_keys")
        (folder / "sshd_config").write_text(SSHD_CONFIG.format(folder=folder, python=sys.base_prefix))
        (folder / "known_hosts").write_text(f"[{NETWORK}.*]:2222 {(folder / 'host_key.pub').read_text()}")
        self.configure("")
        sh("ip", "link", "set", "lo", "up")
        sh("ip", "link", "add", "switch", "up", "type", "bridge")
        sh("ip", "address", "add", f"{NETWORK}.254/24", "dev", "switch")

    def _make_accounts(self):
        lines = [Path("/etc/passwd").read_text()]
        for name, number in ACCOUNTS.items():
            lines.append(f"{name}:*:{number}:{number}::/home/{name}:/bin/bash\n")
            Path("/home", name).mkdir(mode=0o700)
            Path("/home", name, ".bashrc").write_text("printf 'Welcome to the lab!'\n")
            os.chown(Path("/home", name), number, number)
        Path("/run/passwd").write_text("".join(lines))
        sh("mount", "--bind", "/run/passwd", "/etc/passwd")

    def configure(self, text):
        (self.folder / "ssh_config").write_text(text + SSH_CONFIG.format(folder=self.folder))

    def host(self, number):
        """Plug in and boot a machine, and return its address. All share the homes."""
        name = f"lab{number}"
        sh("ip", "netns", "add", name)
        sh("ip", "link", "add", name, "up", "master", "switch", "type", "veth", "peer", "eth0", "netns", name)
        sh("ip", "-n", name, "address", "add", f"{NETWORK}.{number}/24", "dev", "eth0")
        for device in ("lo", "eth0"):
            sh("ip", "-n", name, "link", "set", device, "up")
        self.boot(number)
        return f"{NETWORK}.{number}"

    def boot(self, number):
        log = self.folder / f"log{number}"
        script = f"hostname lab{number} && exec {self.sshd} -D -f {self.folder}/sshd_config -E {log}"
        self.sshds[number] = subprocess.Popen(
            ["ip", "netns", "exec", f"lab{number}", "unshare", "-u", "sh", "-c", script]
        )
        until(lambda: "2222" in subprocess.getoutput(f"ip netns exec lab{number} ss -ltn"))

    def failed_logins(self, number):
        """Return how many connections to a machine have ended after asking to log in, and without it."""
        lines = (self.folder / f"log{number}").read_text().splitlines()
        return sum("authenticating user" in line or "by invalid user" in line for line in lines)

    def processes(self, number):
        pids = subprocess.check_output(["ip", "netns", "pids", f"lab{number}"]).split()
        return [
            process
            for process in psutil.process_iter()
            if b"%d" % process.pid in pids and not is_gone(process)
        ]

    def servers(self, number):
        return [each for each in self.processes(number) if "farm.commands.server" in each.cmdline()]

    def reboot(self, number):
        for process in self.processes(number):
            process.kill()
        self.sshds[number].wait()
        until(lambda: not self.processes(number))
        self.boot(number)

    def stuck_sshd(self):
        """Return the address of a machine whose SSH port accepts, and then says nothing."""
        self._stuck = socket.create_server((f"{NETWORK}.254", 2222))
        return f"{NETWORK}.254"

    def list_hosts(self, *hosts):
        (self.folder / "hosts.txt").write_text("\n".join(hosts))

    def deploy(self, *flags, status=0, problem=TOY):
        """Return what farm-deploy says of each host."""
        command = [COMMANDS / "farm-deploy", "hosts.txt", "--ssh-config", "ssh_config", "--workers", "1"]
        done = subprocess.run(
            [*command, "--problem", problem, *flags], cwd=self.folder, capture_output=True, text=True
        )
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stdout + done.stderr
        return dict(line.split(maxsplit=1) for line in done.stdout.splitlines())
