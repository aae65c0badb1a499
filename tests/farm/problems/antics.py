"""A problem whose trials misbehave on demand: a program is one number, which picks what happens."""

import os
import signal
import sys
import time
from pathlib import Path

from gp import arithmetic
from gp.problem import Outcome, Problem
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import constants

RAISE, CRASH, HANG, NOT_A_NUMBER, GATED, HUGE, INSPECT, CRASH_ONCE, NAP = range(-1, -10, -1)

language = Language("antics", float, [arithmetic.ADD, constants(float, ranges.uniform(-2, 2))])
time.sleep(float(os.environ.get("ANTICS_LOAD_SECONDS", 0)))


def play(trial):
    order = trial.programs[0][-1].value
    if order == RAISE or ("ANTICS_BROKEN" in os.environ and trial.seed > 0):
        raise ValueError("no such \x1b[2Jmove")
    if order == CRASH:
        os.kill(os.getpid(), signal.SIGSEGV)
    if order == CRASH_ONCE and not (flag := Path(os.environ["ANTICS_FOLDER"], "crashed")).exists():
        flag.touch()
        os._exit(3)
    if order == HANG:
        time.sleep(1000)
    if order == NAP:
        time.sleep(0.01)
    if order == GATED:
        wait_at_the_gate()
    if order == INSPECT:
        return (Outcome(0.0, surroundings()),)
    score = float("nan") if order == NOT_A_NUMBER else trial.seed + float(os.environ.get("ANTICS_BIAS", 0))
    cases = (0.5,) * 700_000 if order == HUGE else ()
    return tuple(
        Outcome(score, {"nodes": len(program)}, cases, b"\1" * len(program) * trial.mark)
        for program in trial.programs
    )


def wait_at_the_gate():
    folder = Path(os.environ["ANTICS_FOLDER"])
    (folder / f"waiting-{os.getpid()}").touch()
    while not (folder / "open").exists():
        time.sleep(0.01)


def surroundings():
    return {
        "niceness": os.nice(0),
        "hash randomisation": sys.flags.hash_randomization,
        "threads": int(os.environ["OMP_NUM_THREADS"]) * int(os.environ["OPENBLAS_NUM_THREADS"]),
    }


problem = Problem(language, play)
