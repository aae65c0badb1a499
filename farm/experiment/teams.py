"""Opponents for a game for two: saved programs, folders of them, and winners drafted from runs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from farm.storage.directory import SWEEP, WINNERS
from farm.storage.programs import BEST, SavedProgram, open_program
from farm.storage.record import RECORD
from gp.analysis.scoring import Score, score
from gp.authoring.shipped import shipped_programs
from gp.errors import UserError
from gp.evolution.contest import mean
from gp.problem import Evaluator, Problem, Result, Trial
from gp.trees.tree import Tree

MOST_MEMBERS = 10_000


class HeadToHead(NamedTuple):
    """How a program fared against one opponent. Scores alone decide, with no tie-break."""

    wins: int
    draws: int
    losses: int
    mean: float

    @property
    def points(self) -> float:
        """One for a win and minus one for a loss, as a mean over the matches."""
        return (self.wins - self.losses) / (self.wins + self.draws + self.losses)


def open_team(names: Sequence[str], draft: Sequence[int] = ()) -> list[SavedProgram]:
    """With `draft`, a run gives its winners of those generations in place of its champion."""
    if draft and not any((Path(name) / RECORD).exists() or (Path(name) / SWEEP).exists() for name in names):
        raise UserError("--draft takes winners from runs; name a run directory after --against")
    members = [member for name in names for member in _members(name, draft)]
    if len(members) > MOST_MEMBERS:
        raise UserError(f"the team has more than the limit of {MOST_MEMBERS:,} programs")
    return list(map(open_program, members))


def _members(name: str, draft: Sequence[int]) -> list[str]:
    path = Path(name)
    if not path.exists():
        return [str(each) for each in shipped_programs().values() if each.parent.name == name] or [name]
    if (path / SWEEP).exists():
        runs = sorted(str(record.parent) for record in path.glob(f"*/{RECORD}"))
        return [member for run in runs for member in _members(run, draft)] or [name]
    if draft and (path / RECORD).exists():
        return [str(winner_of(path, generation)) for generation in draft]
    if path.is_dir() and not (path / BEST).exists():
        return sorted(map(str, path.glob("*.sexp"))) or [name]
    return [name]


def winner_of(run: Path, generation: int) -> Path:
    path = run / WINNERS / f"{generation:04}.sexp"
    if not path.exists():
        raise UserError(f"{run} has no generation {generation} to draft from")
    return path


def play_team(
    tree: Tree,
    problem: Problem,
    team: Sequence[Tree],
    seed: int,
    games: int,
    evaluate: Evaluator,
    forgive: bool = False,
) -> tuple[Score, list[HeadToHead]]:
    """Play the members in turn, on test seeds. Return the score, and a record for each member that had a game."""
    results: list[Result] = []

    def noting(trials: Sequence[Trial]) -> list[Result]:
        results.extend(evaluate(trials))
        return results[-len(trials) :]

    total = score(tree, replace(problem, opponents=team), seed, games, noting, forgive)
    return total, [
        _head_to_head(results[member :: len(team)], problem) for member in range(min(len(team), games))
    ]


def _head_to_head(results: Sequence[Result], problem: Problem) -> HeadToHead:
    merits = [(problem.merit(ours.score), problem.merit(theirs.score)) for ours, theirs in results]
    wins, losses = (
        sum(ours > theirs for ours, theirs in merits),
        sum(ours < theirs for ours, theirs in merits),
    )
    return HeadToHead(wins, len(results) - wins - losses, losses, mean([ours.score for ours, _ in results]))
