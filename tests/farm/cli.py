"""Running farm-coordinator as a user does."""

import csv
import subprocess
import sys
from pathlib import Path

import psutil

from tests.farm.lab import PATIENCE_SECONDS, until
from tests.places import ROOT

TOY = ROOT / "tests" / "farm" / "problems" / "toy.py"
GATED = ROOT / "tests" / "farm" / "problems" / "gated.py"
COMMANDS = Path(sys.executable).parent


def command_line(*arguments):
    return [COMMANDS / "farm-coordinator", *map(str, arguments)]


def coordinator(folder, *arguments, status=0):
    done = subprocess.run(command_line(*arguments), cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stderr
    return done


def refusal(folder, *arguments):
    """Return the message of a command that must refuse."""
    stderr = coordinator(folder, *arguments, status=2).stderr
    assert "Traceback" not in stderr
    return stderr.splitlines()[-1]


def generations(run):
    with (run / "generations.csv").open() as file:
        return list(csv.DictReader(file))


def results(run):
    """Everything in a run directory that its settings and seed decide."""
    scores = [{**row, "seconds": None} for row in generations(run)]
    patterns = ("**/*.sexp", "statistics.csv", "front.csv", "populations/*")
    return scores, {path.relative_to(run): path.read_text() for each in patterns for path in run.glob(each)}


class Background:
    """A coordinator that runs while the test does things to it."""

    def __init__(self, folder, *arguments):
        self.log = folder / f"log-{len(list(folder.glob('log-*')))}"
        with self.log.open("w") as log:
            self.process = psutil.Popen(command_line(*arguments), cwd=folder, stdout=log, stderr=log)

    def hear(self, words):
        until(lambda: words in self.log.read_text())

    def end(self, status=0):
        assert self.process.wait(PATIENCE_SECONDS) == status, self.log.read_text()
        return self.log.read_text()
