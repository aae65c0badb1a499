"""The shipped champions on test seeds, beside one-line programs of ours over the same primitives."""

import json
import subprocess

import gp
from benchmarks.harness import report, run_parts, start
from farm.storage.programs import open_program
from gp.problems.mspacman.machines import atari as cartridge

ONE_LINE = "examples/one-line.sexp"
HUMAN_TESTERS_FRAMES = 18_000


def scored(name, games, *flags):
    flags = (*flags, "--games", games, "--seed", 1000, "--json")
    return json.loads(
        start("farm-coordinator", "score", name, *flags, stdout=subprocess.PIPE).communicate()[0]
    )


def measure(name, machine, games, *flags):
    result = scored(name, games, "--machine", machine, *flags)
    interval = "{:,.0f} to {:,.0f}".format(*result["interval"])
    figures = f"{result['mean']:,.0f} (95% interval {interval}; "
    figures += f"best {max(result['scores']):,.0f}; {result['idle']} ended idle)"
    changes = f" with `{' '.join(map(str, flags))}`" * bool(flags)
    report(f"`{name}` on `{machine}`{changes}, mean of {games:,} games", figures)


def builtin(folder):
    measure("champion-builtin", "builtin", 100)
    measure("examples/one-line-planner.sexp", "builtin", 100)


def lags(folder):
    for lag in (0, 1, 3, 4):
        measure("champion-builtin", "builtin", 20, "--lag", lag)


def handicaps(folder):
    measure("champion-builtin", "builtin", 20, "--view", "screen")
    measure("champion-builtin", "builtin", 100, "--sticky", 0.25)


def rating(folder):
    measure("champion-rating", "builtin", 100)
    measure("champion-rating", "builtin", 100, "--lag", 0)
    measure(ONE_LINE, "builtin", 100)


def atari(folder):
    measure("champion-atari", "atari", 100)
    measure(ONE_LINE, "atari", 30)


def as_long_as_a_person(folder):
    """The human tester's limit counted pauses too, which `--max-frames` does not."""
    cartridge.EPISODE_FRAMES = HUMAN_TESTERS_FRAMES
    problem = gp.load("mspacman", machine="atari")
    result = gp.score(open_program("champion-atari").tree(problem.language), problem, games=100, seed=1000)
    figures = "{:,.0f} (95% interval {:,.0f} to {:,.0f})".format(result.mean, *result.interval)
    report(
        f"`champion-atari` on `atari`, mean of 100 games of {HUMAN_TESTERS_FRAMES:,} frames at most", figures
    )


def arena(folder):
    for name in ("champion-arena", "bot-weaver"):
        result = scored(name, 1008, "--against", "all-stars", "challengers")
        shares = ", ".join(f"{result[key] / 1008:.0%} {key}" for key in ("wins", "draws", "losses"))
        report(f"`{name}`, 1,008 matches against the 15 All-Stars and three challengers", shares)


if __name__ == "__main__":
    run_parts(builtin, lags, handicaps, rating, atari, as_long_as_a_person, arena)
