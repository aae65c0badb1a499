"""The tables that compare a study's methods."""

from collections.abc import Sequence
from typing import NamedTuple

from farm.report.runs import Study
from farm.terminal import figure
from gp.analysis.comparison import Difference, Summary, compare, summarise

LEVEL = 0.05
MOST_COMPARED = 100  # methods; the pairs grow as the square

type Cell = str | int | float | None


class Table(NamedTuple):
    name: str  # of its files
    heading: Sequence[str]
    rows: Sequence[Sequence[Cell]]


class Findings(NamedTuple):
    methods: Table
    pairs: Table
    verdict: str


def shown(cell: Cell) -> str:
    if isinstance(cell, float):
        return figure(cell)
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell


def findings(study: Study) -> Findings:
    scores = {group.name: group.scores for group in study.groups if group.scores}
    differences = compare(dict(list(scores.items())[:MOST_COMPARED])).differences
    if study.leader.minimise:
        differences = [each._replace(effect=1 - each.effect) for each in differences]
    against_first = {each.second: each for each in differences if each.first == study.groups[0].name}
    rows = [
        (
            group.name,
            *_summary_cells(summarise(group.scores) if group.scores else None),
            *((found.adjusted_p, found.effect) if (found := against_first.get(group.name)) else (None, None)),
            len(group.runs) - len(group.scores),
        )
        for group in study.groups
    ]
    heading = ("method", "runs", "mean", "median", "95% low", "95% high", "Holm p", "A of first", "left out")
    pairs = [(each.first, each.second, each.p, each.adjusted_p, each.effect) for each in differences]
    return Findings(
        Table("methods", heading, rows),
        Table("pairs", ("first", "second", "p", "Holm p", "A of first"), pairs),
        _verdict(list(scores), list(against_first.values())),
    )


def _summary_cells(summary: Summary | None) -> tuple[Cell, ...]:
    if summary is None:
        return (0, None, None, None, None)
    return (summary.runs, summary.mean, summary.median, *(summary.interval or (None, None)))


def _verdict(names: Sequence[str], against_first: Sequence[Difference]) -> str:
    if not names:
        return "No run has a test score yet, so there is nothing to rank."
    if len(names) == 1:
        return "One method has test scores, so there is none to test it against."
    beaten = sum(each.adjusted_p < LEVEL and each.effect > 0.5 for each in against_first)
    others = len(against_first)
    tested = f" Only the best {MOST_COMPARED} methods are tested." * (len(names) > MOST_COMPARED)
    if not beaten:
        return (
            f"“{names[0]}” has the best mean, but the rank tests do not show that it beats any other.{tested}"
        )
    whom = (
        "the other" if others == 1 else f"{'all' if beaten == others else f'{beaten} of the'} {others} others"
    )
    return f"“{names[0]}” has the best mean, and beats {whom} at the {LEVEL:.0%} level.{tested}"
