"""How long reports take: on 5,000 generations, on a sweep, and at the end of a run."""

import csv
import shutil
import time
from dataclasses import asdict
from random import Random

from benchmarks.harness import finish, report, run_parts, start
from farm.storage.directory import RunDirectory
from tests.farm.recorded import amend

GENERATIONS = 5000
METHODS, SEEDS = 5, 30
SHORT_RUN = ("run", "--population", 20, "--generations", 2, "--test-games", 5, "--language", "rating")


def seconds_of(*arguments):
    started = time.perf_counter()
    finish(start("farm-coordinator", *arguments))
    return time.perf_counter() - started


def lengthen(run, generations):
    """Repeat a real run's last rows, with noise, since 5,000 generations would take hours to play."""
    rng = Random(0)
    for path in (run / "generations.csv", run / "statistics.csv"):
        heading, *_, last = csv.reader(path.read_text().splitlines())
        rows = (
            [number, *(round(float(cell) * rng.uniform(0.8, 1.2), 4) for cell in last[1:])]
            for number in range(1, generations + 1)
        )
        with path.open("w") as file:
            csv.writer(file).writerows([heading, *rows])


def long_run(folder):
    run = folder / "run"
    seconds_of(*SHORT_RUN, "--out", run)
    lengthen(run, GENERATIONS)
    what = f"report on {GENERATIONS:,} generations of Ms. Pac-Man, with its replay"
    report(what, f"{seconds_of('report', run):.1f} s")
    report("the same with --export", f"{seconds_of('report', run, '--export', folder):.1f} s")


def sweep(folder):
    seconds_of(*SHORT_RUN, "--out", folder / "run")
    lengthen(folder / "run", 100)
    settings = RunDirectory(folder / "run").record().settings
    for method in range(METHODS):
        for seed in range(SEEDS):
            copy = shutil.copytree(folder / "run", folder / "sweep" / f"{method}-{seed}")
            amend(copy, seed=seed, settings=asdict(settings) | {"seed": seed, "tournament_size": 2 + method})
    report(
        f"report on {METHODS * SEEDS} runs of 100 generations",
        f"{seconds_of('report', folder / 'sweep'):.1f} s",
    )


def closing(folder):
    seconds_of(*SHORT_RUN, "--out", folder / "warm")
    without, with_report = (
        min(seconds_of(*SHORT_RUN, flag, "--out", folder / f"{flag}{number}") for number in range(3))
        for flag in ("--no-report", "--report")
    )
    report("what the closing report adds to a run of Ms. Pac-Man", f"{with_report - without:.1f} s")


if __name__ == "__main__":
    run_parts(long_run, sweep, closing)
