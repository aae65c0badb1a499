"""Real servers on loopback, and the trials that tests give them."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from farm.network import Farm
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.problem import Outcome, Trial
from gp.trees.nested import from_nested
from tests.farm.problems import antics
from tests.places import ROOT

ANTICS_FILE = Path(antics.__file__)
ANTICS = ProblemSpec(ANTICS_FILE.name)
CATALOG = Catalog([ANTICS_FILE, ROOT / "tests/farm/problems/toy.py"])
SERVER = [sys.executable, "-m", "farm.commands.server"]
PATIENCE_SECONDS = 60

# Whoever runs the tests is logged in, perhaps under another account; only test_logins is about that.
_EMPTY_ROOM = "import farm.server.service as s, farm.commands.server as c; s.read_logins = list; "
GUEST_IN_AN_EMPTY_ROOM = [sys.executable, "-c", f"{_EMPTY_ROOM}exit(c.main())"]
# At a guest's priority, workers would starve beside other tests.
_AS_AN_EQUAL = "m = c.Manners; c.Manners = lambda *a, **k: m(*a, **k)._replace(is_guest=False); "
SERVER_IN_AN_EMPTY_ROOM = [sys.executable, "-c", f"{_EMPTY_ROOM}{_AS_AN_EQUAL}exit(c.main())"]


def program(order):
    return from_nested(float(order), antics.language)


def trials(count, order=0):
    return [Trial((program(order),), seed) for seed in range(count)]


def after_one_plain(count, order):
    """The first trial is every host's reference trial, so it should pass."""
    return trials(1) + trials(count, order)[1:]


def expected(count):
    return [(Outcome(float(seed), {"nodes": 1}),) for seed in range(count)]


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


class Server:
    def __init__(self, command, port, workers, problem, environment, more=()):
        ours, theirs = os.pipe()
        flags = ["--bind=127.0.0.1", f"--port={port}", f"--workers={workers}", f"--problem={problem}"]
        self.process = psutil.Popen(
            [*command, *flags, *more, f"--ready-fd={theirs}"],
            pass_fds=[theirs],
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **environment},
            cwd=ROOT,
        )
        os.close(theirs)
        with os.fdopen(ours) as ready:
            self.port = int(ready.readline())
        self.greeting = "" if "--log" in more else self.process.stderr.readline()
        self.name = f"127.0.0.1:{self.port}"

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.process.wait()
        self.process.stderr.close()


class Lab(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.hosts_file = folder / "hosts.txt"
        self.notices = []
        self.threads = self.enter_context(ThreadPoolExecutor(8))

    def server(
        self, port=0, workers=1, problem=ANTICS_FILE, command=SERVER_IN_AN_EMPTY_ROOM, flags=(), **environment
    ):
        server = Server(
            command, port, workers, problem, {"ANTICS_FOLDER": str(self.folder), **environment}, flags
        )
        self.callback(server.kill)
        return server

    def list_hosts(self, *names):
        draft = self.folder / "draft"
        draft.write_text("\n".join(names))
        draft.replace(self.hosts_file)

    def farm(self, *names, **settings):
        self.list_hosts(*names)
        hosts_file = self.hosts_file if names else None
        return self.enter_context(Farm(CATALOG, hosts_file, tell=self.notices.append, **settings))

    def start(self, farm, batch):
        return self.threads.submit(farm.evaluator(ANTICS), batch)

    def finish(self, farm, batch):
        return self.start(farm, batch).result(PATIENCE_SECONDS)

    def hear(self, words):
        return until(lambda: [notice for notice in self.notices if words in notice])[0]

    def at_the_gate(self, count):
        """Wait until so many workers are inside a gated trial, and return them."""
        until(lambda: len(list(self.folder.glob("waiting-*"))) >= count)
        return [psutil.Process(int(path.name.split("-")[1])) for path in self.folder.glob("waiting-*")]

    def open_the_gate(self):
        (self.folder / "open").touch()


def in_namespaces(flags, scenario, folder):
    """Call `scenario(lab)` in a process that is root of new namespaces."""
    try:
        subprocess.run(["unshare", flags, "true"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        pytest.skip(f"needs `unshare {flags}`: {error}")
    script = (
        f"from {scenario.__module__} import {scenario.__name__} as scenario\n"
        "import pathlib, sys, tests.farm.lab\n"
        "with tests.farm.lab.Lab(pathlib.Path(sys.argv[1])) as lab: scenario(lab)"
    )
    command = ["unshare", flags, sys.executable, "-c", script, folder]
    outcome = subprocess.run(
        command, cwd=ROOT, stderr=subprocess.PIPE, text=True, timeout=5 * PATIENCE_SECONDS
    )
    assert outcome.returncode == 0, outcome.stderr
