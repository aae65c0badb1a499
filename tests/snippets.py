"""Runs a page's snippets in order, as a reader would in a clone. Only their length is cut.

Run as a script, this stands in for farm-coordinator.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.places import ROOT

FENCE = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)  # language, file name, text
SHORT_RUN = "--population 14 --generations 2 --test-games 2 --validation-games 2"
SHORT_TUNING = {
    "tuning_rounds": 1,
    "tuning_samples": 4,
    "tuning_games": 1,
    "population": 14,
    "race_rounds": 1,
    "test_games": 2,
}
SHORT_FILES = {"seeds": 2, "population": 14, "assessment-pool": 20, "validation-games": 2}
STAND_INS = {
    "farm-coordinator": f'PYTHONPATH={ROOT} exec {sys.executable} -m tests.snippets "$@"',
    "make": f'exec {shutil.which("make")} --dry-run -C {ROOT} "$@"',
    "pip": f'cd {ROOT} && exec {sys.executable} -m pip "$@" --dry-run --no-index --no-build-isolation',
}


def snippets(page):
    return FENCE.findall(page.read_text())


def shortened(experiment):
    for key, value in SHORT_FILES.items():
        experiment = re.sub(rf"(?m)^{key} = \d+", f"{key} = {value}", experiment)
    return experiment


class Reader:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "examples", folder / "examples")
        shutil.copy(ROOT / "hosts.txt", folder)
        (folder / "tests").symlink_to(ROOT / "tests")
        for path in folder.glob("examples/**/*.toml"):
            path.write_text(shortened(path.read_text()))
        (folder / "bin").mkdir()
        for name, line in STAND_INS.items():
            (folder / "bin" / name).write_text(f"#!/bin/sh\n{line}\n")
            (folder / "bin" / name).chmod(0o755)
        path = os.pathsep.join([str(folder / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
        homes = {"HOME": folder, "XDG_DATA_HOME": folder / "data-home", "XDG_CONFIG_HOME": folder / "config"}
        self.environment = {**os.environ, **homes, "PATH": path, "SDL_VIDEODRIVER": "dummy"}

    def follow(self, page):
        for language, name, text in snippets(page):
            if name:
                (self.folder / name).write_text(shortened(text))
            else:
                getattr(self, language)(text)

    def sh(self, text):
        if "~/roms/mspacman.zip" in text:  # the reader's own, for which our maze game stands in
            self.sh(
                "python -m tests.arcade.maze_game own; mkdir roms; python -m zipfile -c roms/mspacman.zip own/*"
            )
        subprocess.run(["bash", "-e", "-c", text], cwd=self.folder, env=self.environment, check=True)

    def python(self, text):
        (self.folder / "snippet.py").write_text(text)
        self.sh("python snippet.py")

    def toml(self, text):
        (self.folder / "examples/snippet.toml").write_text(shortened(text))
        self.sh("farm-coordinator run examples/snippet.toml")

    def lisp(self, text):
        (self.folder / "snippet.sexp").write_text(text)
        self.sh("farm-coordinator score snippet.sexp")

    def json(self, text):
        """The one such snippet is the start of a romset.json."""
        shown, real = json.loads(text), json.loads((self.folder / "maze-game/romset.json").read_text())
        assert shown.keys() == real.keys()

    def text(self, text):
        """Output, or a diagram."""


def coordinator(command, *arguments):
    from farm.commands.coordinator import main
    from gp.problems.mspacman.planner import defaults as planner

    if command == "run" and not any(each.endswith(".py") for each in arguments):
        arguments += (*SHORT_RUN.split(),)
    if command == "run" and "runs/first" not in arguments:  # the tutorial's first run stands for the others
        arguments += ("--no-report",)
    planner.EVOLUTION.update(SHORT_TUNING)
    if arguments == ("snippet.sexp",):
        arguments += ("--games", "2")
    if re.search("atari|--rom|^score champion-builtin", " ".join([command, *arguments])):
        arguments += ("--max-frames", "300")
    if (
        "runs/lab" in arguments
    ):  # a deployed server has a cache of its own, and astar is the quickest to compile
        arguments += ("--language", "astar")
    if command == "watch":
        from farm.viewing.window import Window

        Window.run = lambda window: window.refresh(0.1)  # and then the reader closes it
    return main([command, *arguments])


if __name__ == "__main__":
    sys.exit(coordinator(*sys.argv[1:]))
