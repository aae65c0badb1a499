"""Repeats both of Holm and Nielsen's studies, and prints the tables of docs/holm-nielsen.md.

    python examples/arena/study.py runs/holm-nielsen

It evolves the experiment files beside it, a run to a process, which is the cheapest way on one machine; a farm
gives the same runs. Each finished run is kept, so the same command goes on after a stop.
"""

import argparse
import json
import tomllib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import compress, product
from pathlib import Path
from statistics import fmean, median, stdev

import gp
from gp import sexp
from gp.problem import Trial

HERE = Path(__file__).parent
METHODS = ("basic", "sr", "dr", "e-cfg", "epgo")
TEAM_SEED, DRAFT = 0, (25, 50, 75)  # five runs of their own, so that no run meets its own winners
WINDOWS = ((1, 10), (21, 30), (41, 50), (66, 75), (91, 100))  # of generations; the last one ranks the methods
GAME_SETTINGS = ("problem", "language", "map", "match_seconds", "frag_limit")
BLOCKS = ("(if-enemy-in-sight (face-enemy) (turn-left))", "(if-enemy-move-away (move-forward) (shoot))")


@cache
def experiment(name, **changes):
    """Return an experiment file's problem, its settings of evolution, and its seeds."""
    table = tomllib.loads((HERE / f"{name}.toml").read_text())
    settings = {key.replace("-", "_"): value for key, value in table.items()} | changes
    problem = gp.load(**{key: settings.pop(key) for key in GAME_SETTINGS if key in settings})
    return problem, settings, range(1, settings.pop("seeds") + 1)


def evolve(name, seed, folder):
    problem, settings, _ = experiment(name)
    largest = {"largest": lambda ranked: max(len(each.tree) for each in ranked)}
    return [
        {
            "winner": sexp.write(generation.winner),
            "winner_size": len(generation.winner),
            "size": generation.mean_size,
            "effective_size": generation.effective_size,
            "largest": max(island.own["largest"] for island in generation.islands),
            "variety": generation.variety,
            "uses": sum((island.uses for island in generation.islands), Counter()),
        }
        for generation in gp.evolve(problem, seed=seed, statistics=largest, **settings).history
    ]


def all_stars(folder):
    return {
        f"all-star-{name}-{number}": kept(evolve, name, TEAM_SEED, folder)[number - 1]["winner"]
        for name, number in product(METHODS, DRAFT)
    }


def comparisons(node, ran, found):
    """Note whether each `if-less-than` that ran went both ways. `ran` yields a mark for each node, in prefix order."""
    has_run = next(ran)
    children = [comparisons(child, ran, found) for child in node[1:]] if isinstance(node, list) else []
    if has_run and children and node[0] == "if-less-than":
        found.append(all(children))
    return has_run


def judge(name, seed, folder):
    """Let each generation's winner meet the All-Stars once each, or in the island study bot-stock, to 50 frags."""
    if name in METHODS:
        problem = experiment(name)[0]
        team = [sexp.read(text, problem.language) for text in all_stars(folder).values()]
    else:
        problem = experiment(name, frag_limit=50, match_seconds=0)[0]
        team = [problem.opponents[problem.opponent_names.index("bot-stock")]]
    rows = kept(evolve, name, seed, folder)
    for number, row in enumerate(rows):
        played = gp.score(
            row["winner"], problem, games=len(team), seed=seed * len(rows) + number, against=team
        )
        row["points"] = sum((lead > 0) - (lead < 0) for lead in played.scores)
    winner, both_ways = sexp.read(rows[-1]["winner"], problem.language), []
    marks = [problem.play(Trial((winner, rival), seed, mark=True))[0].marks for rival in team]
    ran = list(map(any, zip(*marks, strict=True)))
    comparisons(sexp.parse(rows[-1]["winner"]), iter(ran), both_ways)
    return {
        "rows": rows,
        "ran": sorted({node.name for node in compress(winner, ran)}),
        "tests_went_both_ways": both_ways,
    }


def kept(work, name, seed, folder):
    path = folder / f"{work.__name__}-{name}-{seed}.json"
    if not path.exists():
        draft = path.with_suffix(".new")  # so that a stop leaves no half of a file
        draft.write_text(json.dumps(work(name, seed, folder)))
        draft.replace(path)
    return json.loads(path.read_text())


def table(title, heading, rows):
    print(f"\n{title}\n")
    for row in [heading, ["---"] * len(heading), *rows]:
        print(f"| {' | '.join(map(str, row))} |")


def means(runs, key, window=WINDOWS[-1]):
    return [fmean(row[key] for row in run["rows"][window[0] - 1 : window[1]]) for run in runs]


def with_interval(values, digits=1):
    summary = gp.compare({"runs": values}).groups["runs"]
    return "{1:.{0}f} ({2:.{0}f} to {3:.{0}f})".format(digits, summary.mean, *summary.interval)


def share(runs, holds):
    return f"{sum(map(holds, runs))} of {len(runs)}"


def by_window(title, groups, key, digits):
    rows = [
        [name, *(with_interval(means(runs, key, window), digits) for window in WINDOWS)]
        for name, runs in groups.items()
    ]
    table(title, ["Generations", *(f"{first}-{last}" for first, last in WINDOWS)], rows)


def rank_tests(title, groups, key):
    differences = gp.compare({name: means(runs, key) for name, runs in groups.items()}).differences
    rows = [(each.first, each.second, f"{each.effect:.2f}", f"{each.adjusted_p:.2g}") for each in differences]
    table(title, ["First", "Second", "A", "p"], rows)


def late_gain(runs):
    pairs = zip(means(runs, "points"), means(runs, "points", WINDOWS[2]), strict=True)
    return with_interval([late - middle for late, middle in pairs])


def report_methods(groups):
    by_window("All-Star points", groups, "points", 1)
    rank_tests("Points at the end", groups, "points")
    by_window("Mean size", groups, "size", 0)
    rank_tests("Size at the end", groups, "size")
    facts = {
        "Median points at the end": lambda runs: f"{median(means(runs, 'points')):.1f}",
        "Worst and best run": lambda runs: "{:.1f}, {:.1f}".format(
            *(f(means(runs, "points")) for f in (min, max))
        ),
        "Gain since generations 41-50": late_gain,
        "Runs in which a winner scored 15": lambda runs: share(
            runs, lambda run: any(row["points"] == 15 for row in run["rows"])
        ),
        "Effective size at the end": lambda runs: with_interval(means(runs, "effective_size"), 0),
        "Winner's size at the end": lambda runs: with_interval(means(runs, "winner_size"), 0),
        "Distinct trees at the end": lambda runs: f"{fmean(means(runs, 'variety')):.0%}",
        "Runs with a tree of over 950 nodes": lambda runs: share(
            runs, lambda run: any(row["largest"] > 950 for row in run["rows"])
        ),
        "Last winners' `if-less-than`s that ran and went both ways": lambda runs: share(
            [each for run in runs for each in run["tests_went_both_ways"]], bool
        ),
    }
    for block in BLOCKS:
        facts[f"Runs with `{block}` in a winner"] = lambda runs, block=block: share(
            runs, lambda run: any(block in row["winner"] for row in run["rows"])
        )
    table("Other facts", ["", *groups], [[what, *map(fact, groups.values())] for what, fact in facts.items()])


def report_islands(runs):
    def percents(name, generation):
        censuses = (Counter(run["rows"][generation]["uses"]) for run in runs)
        return [100 * uses[name] / uses.total() for uses in censuses]

    names = sorted(runs[0]["rows"][0]["uses"], key=lambda name: -fmean(percents(name, -1)))
    rows = [
        (
            f"`{name}`",
            f"{fmean(percents(name, 0)):.1f}",
            with_interval(percents(name, -1)),
            share(runs, lambda run, name=name: name in run["ran"]),
        )
        for name in names
    ]
    table("Islands", ["Primitive", "% of nodes at first", "% at the end", "Last winners that ran it"], rows)
    by_window("Against bot-stock to 50 frags: 1 for a win, -1 for a loss", {"islands": runs}, "points", 2)
    firsts = [next((n for n, row in enumerate(run["rows"], 1) if row["points"] > 0), None) for run in runs]
    print(
        "\nThe first generation to beat bot-stock:",
        sorted(filter(None, firsts)),
        f"and never in {firsts.count(None)}",
    )


def report_noise(run):
    problem = experiment("basic", match_seconds=60)[0]
    winner = run["rows"][-1]["winner"]
    leads = gp.score(winner, problem, against=[winner]).scores
    print(
        f"\nA last winner against its copy: deviation {stdev(leads):.1f}, leads",
        sorted(Counter(leads).items()),
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--workers", type=int, help="processes; by default one a core")
    arguments = parser.parse_args()
    folder = arguments.folder
    (folder / "all-stars").mkdir(parents=True, exist_ok=True)
    for name, text in all_stars(folder).items():
        (folder / "all-stars" / f"{name}.sexp").write_text(f"; problem: arena\n; language: l2\n{text}\n")
    with ProcessPoolExecutor(arguments.workers) as pool:
        jobs = {
            name: [pool.submit(kept, judge, name, seed, folder) for seed in experiment(name)[2]]
            for name in (*METHODS, "islands")
        }
    groups = {name: [job.result() for job in each] for name, each in jobs.items()}
    report_methods({name.upper(): groups[name] for name in METHODS})
    report_noise(groups["basic"][0])
    report_islands(groups["islands"])


if __name__ == "__main__":
    main()
