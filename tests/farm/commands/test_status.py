import socket
import sys

from tests.farm.cli import coordinator
from tests.farm.lab import trials
from tests.farm.problems import antics


def server_where(patch):

    script = (
        f"import farm.server.service as s, farm.commands.server as c; s.read_logins = list; {patch}; c.main()"
    )
    return [sys.executable, "-c", script]


def test_each_host_gets_a_row_with_its_state(lab):
    silent = lab.enter_context(socket.create_server(("127.0.0.1", 0)))
    closed = lab.enter_context(socket.socket())
    closed.bind(("127.0.0.1", 0))
    working, free = lab.server(), lab.server(workers=3)
    expected = {
        free.name: "free 3 0",
        working.name: "working 1",
        lab.server(
            command=server_where(r"s.read_logins = lambda: [s.Login('ann\x1b[2J', 'tty2', True)]")
        ).name: (r"busy 1 0 ann\x1b[2J is logged in on tty2"),
        lab.server(command=server_where("s.library_fingerprint = lambda: 'old'")).name: "other version",
        lab.server(XDG_CONFIG_HOME=str(lab.folder / "theirs")).name: "wrong key",
        f"127.0.0.1:{closed.getsockname()[1]}": "unreachable connection refused",
        f"127.0.0.1:{silent.getsockname()[1]}": "unreachable its port is open, but nothing answers",
    }
    lab.finish(lab.farm(working.name), trials(50, antics.NAP))
    (lab.folder / "all.txt").write_text("\n".join(expected))

    _, *rows, total = coordinator(lab.folder, "status", "--hosts", "all.txt").stdout.splitlines()
    for row, (name, state) in zip(rows, expected.items(), strict=True):
        assert " ".join(row.split()).startswith(f"{name} {state}")
    assert float(rows[1].split()[3]) > 0
    assert "2 unreachable" in total
    assert not free.process.children()
