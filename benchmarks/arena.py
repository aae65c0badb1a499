"""The arena: matches on one core, and whole runs on two, beside the thesis's 15 seconds a match."""

import time
from pathlib import Path
from statistics import fmean

from benchmarks.harness import finish, pin_to_one_core, rate_of, report, run_parts
from benchmarks.runs import rows, run
from farm.storage.directory import RunDirectory
from gp.problem import Trial
from gp.problems.arena.problem import make_problem

EXPERIMENTS = Path(__file__).parent.parent / "examples" / "arena"
THESIS_SECONDS_A_MATCH = 15


def evolve(folder, method, *flags):
    path = folder / "-".join(map(str, (method, *flags)))
    finish(run(folder, path.name, EXPERIMENTS / f"{method}.toml", "--seed", 1, "--workers", 2, *flags))
    return path


def whole_runs(folder):
    """From the command's start to its end, with the kernels compiled."""
    evolve(folder, "basic", "--generations", 1)
    for method in ("basic", "dr"):
        started = time.perf_counter()
        path = evolve(folder, method)
        seconds = time.perf_counter() - started
        ratio = sum(int(row["games"]) for row in rows(path)) * THESIS_SECONDS_A_MATCH / seconds
        report(
            f"The {method.upper()} run, two workers",
            f"{seconds:.1f} s, {ratio:,.0f} times the thesis's pace",
        )


def matches(folder):
    """Between the last and largest bots of a BASIC run. Each match loads both trees and returns their marks."""
    problem = make_problem({})
    bots = RunDirectory(evolve(folder, "basic")).last_state(problem.language, print).population
    pairs = list(zip(bots[::2], bots[1::2], strict=True))
    pin_to_one_core()
    rate = rate_of(lambda seed: len([problem.play(Trial(pair, seed, mark=True)) for pair in pairs]))
    what = f"30-second matches between evolved bots of {fmean(map(len, bots)):.0f} nodes, one core"
    report(what, f"{rate:,.0f} a second")


if __name__ == "__main__":
    run_parts(whole_runs, matches)
