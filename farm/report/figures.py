"""What each figure shows, as data. `charts` draws it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from farm.report.runs import Column, Group, StoredRun, Study, columns_of, finite, spelled
from farm.storage.directory import USES
from gp.analysis.scoring import Score, student_t

# Okabe and Ito's colours, which the colour-blind can tell apart, with a violet and a grey for yellow and black.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#7a5fc7", "#777777")
MOST_STRIPS = 40
MOST_POINTS_BY_GAMES = 1000
LOGARITHMIC_RATIO = 1e3
FITNESS_NOTES = {
    "race": "Each generation plays new seeds, so the best can fall.",
    "cup": "The best is the cup winner's validation score; the mean is of the cup's own games.",
}
LARGEST = 1e150  # whose square is still a number


class Series(NamedTuple):
    name: str
    x: Column
    y: Column
    band: tuple[Column, Column] | None = None  # the 95% interval of a mean over runs
    runs: Column | None = None


class Curves(NamedTuple):
    name: str  # of its files
    title: str
    x_label: str
    y_label: str
    lines: list[Series]
    caption: str = ""
    is_error: bool = False

    @property
    def drawn(self) -> list[Series]:
        return self.lines[: len(COLOURS)]

    @property
    def is_logarithmic(self) -> bool:
        """Errors often fall through many powers of ten."""
        values = np.concatenate([[], *(line.y[np.isfinite(line.y)] for line in self.drawn)])
        positive = values[values > 0]
        is_wide = len(positive) > 0 and positive.max() / LOGARITHMIC_RATIO > positive.min()
        return bool(self.is_error and is_wide and values.min() >= 0)


class Strip(NamedTuple):
    name: str
    mean: float
    interval: tuple[float, float] | None = None
    scores: Sequence[float] = ()
    colour: str = COLOURS[-1]


class Strips(NamedTuple):
    name: str
    title: str
    x_label: str
    strips: list[Strip]
    caption: str = ""

    @property
    def drawn(self) -> list[Strip]:
        return [strip for strip in self.strips if abs(strip.mean) < LARGEST][:MOST_STRIPS]


type Figure = Curves | Strips


def drawable(values: Column) -> Column:
    return np.where(np.abs(values) < LARGEST, values, np.nan)


def score_label(run: StoredRun) -> str:
    if run.minimise:
        return "error (lower is better)"
    return f"score ({run.published.machine})" if run.published else "score"


def strip_of(name: str, scores: Sequence[float], colour: str) -> Strip:
    mean = sum(scores) / len(scores) if scores else math.nan
    is_tame = all(abs(score) < LARGEST for score in scores)
    return Strip(name, mean, Score(list(scores), mean, {}).interval if is_tame else None, scores, colour)


def champion_scores(run: StoredRun) -> Strips:
    published = run.published
    name = f"This champion ({published.machine})" if published else "This champion"
    strips = [strip_of(name, run.test_scores.tolist(), COLOURS[0])]
    for each in published.scores if published else ():
        if each.mean is not None:
            strips.append(Strip(f"{each.player} ({each.machine})", each.mean))
    caption = "A small dot is one game. The large one is the mean, with its 95% confidence interval."
    return Strips(
        "test-scores",
        f"{run.score_name.capitalize()}s",
        "score" if published else score_label(run),
        strips,
        caption,
    )


def run_curves(run: StoredRun) -> list[Curves]:
    columns = {**run.columns, "champion": run.champion_scores, "variety": 100 * run.columns["variety"]}
    with np.errstate(all="ignore"):
        columns["speed"] = columns["games"] / columns["seconds"]

    def lines(**names: str) -> list[Series]:
        return [
            Series(name, columns["generation"], finite(columns[column])) for column, name in names.items()
        ]

    champion, fitness = lines(champion="champion, on validation seeds"), lines(best="best", mean="mean")
    note = FITNESS_NOTES[run.settings.contest]
    scores = [
        Curves("fitness", "Fitness", "generation", score_label(run), fitness + champion, note, run.minimise)
    ]
    if run.settings.training:
        note += (
            f" Training games have other settings ({spelled(run.settings.training)}), and so other scores."
        )
        scores = [
            Curves("champion", "The champion", "generation", score_label(run), champion, "", run.minimise),
            Curves(
                "fitness", "Fitness in training", "generation", "training score", fitness, note, run.minimise
            ),
        ]
    speed = lines(speed="all hosts together")
    sizes = lines(mean_size="mean size", effective_size="effective size")
    return [
        *scores,
        Curves(
            "size", "Size", "generation", "nodes", sizes,
            "Effective size counts the nodes that ran in an individual's first game.",
        ),
        Curves(
            "variety", "Variety", "generation", "% of the population", lines(variety="distinct trees"),
            "A fall means that copies of a few programs are taking over.",
        ),
        Curves(
            "speed", "Speed", "generation", "games a second", speed,
            "Games often grow longer as the players improve.",
        ),
        _primitive_use(run),
    ]  # fmt: skip


def _primitive_use(run: StoredRun) -> Curves:
    columns, lines = columns_of(run.directory.statistics), []
    if "generation" in columns:
        generations, places = np.unique(columns["generation"], return_inverse=True)  # a row for each island
        uses = {
            name.removeprefix(USES): np.bincount(places, column)
            for name, column in columns.items()
            if name.startswith(USES) and column.any()
        }
        total = np.maximum(1, sum(uses.values()))
        lines = [Series(name, generations, 100 * counts / total) for name, counts in uses.items()]
        lines.sort(key=lambda line: -line.y[-1])
    caption = "The commonest in the latest generation." if len(lines) > len(COLOURS) else ""
    return Curves("primitives", "Primitive use", "generation", "% of all nodes", lines, caption)


def method_scores(study: Study) -> Strips:
    strips = [
        strip_of(group.name, group.scores, COLOURS[min(place, len(COLOURS) - 1)])
        for place, group in enumerate(study.groups)
    ]
    caption = (
        "A small dot is one run's champion. The large one is their mean, with its 95% confidence interval."
    )
    return Strips(
        "methods-scores",
        f"{study.leader.score_name.capitalize()}s by method",
        score_label(study.leader),
        strips,
        caption,
    )


def method_curves(study: Study) -> list[Curves]:
    def curves(name: str, title: str, by: str, of: Callable[[StoredRun], Column], unit: str = "") -> Curves:
        lines = [_mean_line(group, of, by != "generation") for group in study.groups]
        is_error = study.leader.minimise and not unit
        y_label = unit or score_label(study.leader)
        return Curves(f"methods-{name}", title, by, y_label, lines, is_error=is_error)

    scores: dict[str, tuple[str, Callable[[StoredRun], Column]]] = {
        "champion": ("Champion's validation score", lambda run: run.champion_scores),
        "best": ("Best fitness", lambda run: run.columns["best"]),
        "mean": ("Mean fitness", lambda run: run.columns["mean"]),
    }
    if len({repr(run.settings.training) for run in study.runs}) > 1:  # their fitnesses do not compare
        del scores["best"], scores["mean"]
    return [
        *(
            curves(f"{name}-by-{by.split()[0]}", f"{title}, by {by}", by, of)
            for name, (title, of) in scores.items()
            for by in ("generation", "games played")
        ),
        curves("size", "Mean size", "generation", lambda run: run.columns["mean_size"], "nodes"),
        curves(
            "effective-size",
            "Effective size",
            "generation",
            lambda run: run.columns["effective_size"],
            "nodes",
        ),
        curves(
            "variety", "Variety", "generation", lambda run: 100 * run.columns["variety"], "% distinct trees"
        ),
    ]


def _mean_line(group: Group, of: Callable[[StoredRun], Column], by_games: bool) -> Series:
    runs = [run for run in group.runs if run.generations]
    if not runs:
        return Series(group.name, np.empty(0), np.empty(0))
    clocks = [np.cumsum(run.columns["games"]) if by_games else run.columns["generation"] for run in runs]
    x = np.unique(np.concatenate(clocks))
    if by_games:
        x = x[x >= max(clock[0] for clock in clocks)]  # before that, the mean would be of the cheapest runs
        x = x[np.linspace(0, len(x) - 1, min(len(x), MOST_POINTS_BY_GAMES)).round().astype(int)]
    table = np.array(
        [_held(x, clock, of(run), run.is_finished) for clock, run in zip(clocks, runs, strict=True)]
    )
    counts = np.isfinite(table).sum(axis=0)
    critical = student_t(np.arange(-1, len(runs)))  # by the count of runs; NaN for under two
    with np.errstate(all="ignore"):
        mean = np.nansum(table, axis=0) / counts
        margin = critical[counts] * np.sqrt(np.nansum((table - mean) ** 2, axis=0) / (counts - 1) / counts)
        return Series(group.name, x, mean, (mean - margin, mean + margin), counts)


def _held(x: Column, clock: Column, values: Column, is_finished: bool) -> Column:
    """A finished run keeps its last value, or else runs that reach a target would drop out of the mean."""
    held = finite(values)[np.maximum(0, np.searchsorted(clock, x, side="right") - 1)]
    return held if is_finished else np.where(x <= clock[-1], held, np.nan)
