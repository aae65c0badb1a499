"""A problem whose trials misbehave on demand: a program is one number, which picks what happens."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from gp import arithmetic
from gp.problem import Outcome, Problem
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import constants

RAISE, CRASH, HANG, NOT_A_NUMBER, GATED, HUGE, INSPECT, CRASH_ONCE, NAP = range(-1, -10, -1)
SPAWN, LEAK, SWELL, PRINT, SPIN, CLOCK = range(-10, -16, -1)
LEAK_BYTES = 20 * 10**6
leaked = []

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
    if order == SPAWN:
        start_processes()
        wait_at_the_gate()
    if order == LEAK:
        leaked.append(b"x" * LEAK_BYTES)
        time.sleep(0.03)
        return (Outcome(float(len(leaked))),)
    if order == SWELL:
        held = b"x" * (trial.seed * 10**6)
        time.sleep(0.5)
        return (Outcome(float(len(held))),)
    if order == PRINT:
        print("x" * 10**6)
    if order == SPIN:
        end = time.process_time() + 0.1
        while time.process_time() < end:
            pass
    if order == CLOCK:
        return (Outcome(float(time.time_ns() % 10**12)),)
    if order == INSPECT:
        return (Outcome(0.0, surroundings()),)
    bias = float(os.environ.get("ANTICS_BIAS", 0)) * (
        trial.seed >= int(os.environ.get("ANTICS_BIAS_FROM", 0))
    )
    score = float("nan") if order == NOT_A_NUMBER else trial.seed + bias
    cases = (0.5,) * 700_000 if order == HUGE else ()
    return tuple(
        Outcome(score, {"nodes": len(program)}, cases, b"\1" * len(program) * trial.mark)
        for program in trial.programs
    )


def start_processes():
    """A pool, which holds the worker's socket open, a simulator, and a daemon that leaves its parent and session."""
    leaked.append(multiprocessing.get_context("fork").Pool(2))
    leaked.append(subprocess.Popen(["sleep", "100"]))
    subprocess.run(["sh", "-c", "sleep 100 &"], start_new_session=True)


def wait_at_the_gate():
    folder = Path(os.environ["ANTICS_FOLDER"])
    (folder / f"waiting-{os.getpid()}").touch()
    while not (folder / "open").exists():
        time.sleep(0.01)


def surroundings():
    from numpy._core._multiarray_umath import __cpu_dispatch__, __cpu_features__

    return {
        "niceness": os.nice(0),
        "instruction sets beyond the baseline": sum(__cpu_features__[name] for name in __cpu_dispatch__),
        "oom score": int(Path("/proc/self/oom_score_adj").read_text()),
        "hash randomisation": sys.flags.hash_randomization,
        "threads": int(os.environ["OMP_NUM_THREADS"]) * int(os.environ["OPENBLAS_NUM_THREADS"]),
    }


problem = Problem(language, play)
