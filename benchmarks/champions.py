"""The shipped champions on test seeds, beside our best one-line program over the same primitives."""

import json
import subprocess

from benchmarks.harness import report, run_parts, start

ONE_LINE = "examples/one-line.sexp"
HUMAN_TESTERS_FRAMES = 18_000


def scored(name, games, *flags):
    flags = (*flags, "--games", games, "--seed", 1000, "--json")
    return json.loads(
        start("farm-coordinator", "score", name, *flags, stdout=subprocess.PIPE).communicate()[0]
    )


def measure(name, machine, games, frames=None):
    result = scored(name, games, "--machine", machine, *["--max-frames", frames] * bool(frames))
    interval = "{:,.0f} to {:,.0f}".format(*result["interval"])
    figures = f"{result['mean']:,.0f} (95% interval {interval}; "
    figures += f"best {max(result['scores']):,.0f}; {result['stopped']} ended by a budget)"
    length = f" of {frames:,} frames at most" if frames else ""
    report(f"`{name}` on `{machine}`, mean of {games:,} games{length}", figures)


def builtin(folder):
    measure("champion-builtin", "builtin", 1000)
    measure(ONE_LINE, "builtin", 1000)


def atari(folder):
    measure("champion-atari", "atari", 100)
    measure("champion-atari", "atari", 100, HUMAN_TESTERS_FRAMES)
    measure(ONE_LINE, "atari", 30)


def arena(folder):
    for name in ("champion-arena", "bot-weaver"):
        result = scored(name, 1008, "--against", "all-stars", "challengers")
        shares = ", ".join(f"{result[key] / 1008:.0%} {key}" for key in ("wins", "draws", "losses"))
        report(f"`{name}`, 1,008 matches against the 15 All-Stars and three challengers", shares)


if __name__ == "__main__":
    run_parts(builtin, atari, arena)
