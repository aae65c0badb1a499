"""The start of the champion's first test game."""

import shlex
from typing import NamedTuple

import numpy as np

from farm.animation import gif_of
from farm.experiment.run import recorded_problem
from farm.report.runs import StoredRun
from farm.storage.programs import open_program
from farm.terminal import notify
from gp.evolution.seeds import Purpose, game_seeds
from gp.problem import Problem
from gp.support.text import printable

SECONDS, SPEED = 20, 2


class Clip(NamedTuple):
    gif: bytes = b""
    caption: str = ""  # or why there is no picture; empty for a problem that offers none


def clip_of(run: StoredRun, played: Problem | None = None) -> Clip:
    """`played` is the problem of a run that has just ended, which must not wait for the game to compile."""
    if not run.generations or not run.record.has_replay:
        return Clip()
    if played and not played.is_compiled():
        command = _command("report", run)
        return Clip(
            caption=f"The game is not compiled on the coordinator's machine. To add a replay: {command}"
        )
    try:
        return _clip(run, played or recorded_problem(run.directory).load())
    except Exception as error:  # an asset may have moved, and a user's replay may raise anything
        reason = printable(str(error) or type(error).__name__)
        notify(f"The report has no replay: {reason}")
        return Clip(caption=f"The game cannot be played here: {reason}")


def _clip(run: StoredRun, problem: Problem) -> Clip:
    if problem.replay is None:
        return Clip()
    if not problem.is_compiled():
        notify("First use: compiling the game for the replay. This takes up to a minute, once.")
    seats = (open_program(str(run.path)).tree(problem.language), *problem.opponents[:1])
    (seed,) = game_seeds(run.settings.seed, Purpose.TEST, 1)
    with np.errstate(all="ignore"):  # as in a worker
        gif = gif_of(problem, seats, seed, seconds=SECONDS, speed=SPEED)
    whole = _command("watch", run, "--seed", str(run.settings.seed))
    return Clip(gif, f"The start of its first test game, {SPEED} times as fast. To see it all: {whole}")


def _command(name: str, run: StoredRun, *flags: str) -> str:
    return shlex.join(["farm-coordinator", name, str(run.path.resolve()), *flags])
