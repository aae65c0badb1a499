"""Summarise a sweep of one of Johansen's experiments, as docs/johansen.md does. Arguments: sweep folders."""

import csv
import json
import sys
from pathlib import Path
from statistics import fmean

import gp


def summary(values):
    low, high = gp.compare({"runs": values}).groups["runs"].interval
    return f"{fmean(values):,.0f} ({low:,.0f} to {high:,.0f})"


def record(run):
    return json.loads((run / "run.json").read_text())


def column(run, name):
    with (run / "generations.csv").open() as file:
        return [float(row[name]) for row in csv.DictReader(file)]


def luckiest(run, problem):
    """Return the highest mean of five games in any generation, and that program's mean on test seeds."""
    best = column(run, "best")
    winner = (run / "winners" / f"{best.index(max(best)) + 1:04}.sexp").read_text()
    return max(best), gp.score(winner, problem, seed=record(run)["seed"]).mean


for sweep in map(Path, sys.argv[1:]):
    runs = [path.parent for path in sorted(sweep.glob("*/run.json"))]
    problem = gp.load("mspacman", **record(runs[0])["problem_settings"])
    selected, tested = zip(*(luckiest(run, problem) for run in runs), strict=True)
    print(f"{sweep}: means of {len(runs)} runs, with 95% intervals")
    for place, name in [(0, "first"), (-1, "last")]:
        print(f"population mean, {name} generation:", summary([column(run, "mean")[place] for run in runs]))
        print(
            f"distinct trees, {name} generation: {fmean(column(run, 'variety')[place] for run in runs):.0%}"
        )
    print(f"best mean of five games: {summary(selected)}; highest {max(selected):,.0f}")
    print("the same programs on test seeds:", summary(tested))
    print("champions on test seeds:", summary([record(run)["test"]["mean"] for run in runs]))
