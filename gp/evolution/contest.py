"""Contests play a generation. Each is a generator that yields trials and is sent their results, so that a
referee can hold several at once, as for islands, with all their trials in one batch."""

import math
from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from typing import Any

from gp.evolution.seeds import Purpose, derive, game_seeds
from gp.evolution.settings import Settings
from gp.evolution.training import changes_for
from gp.problem import TRAINING, Evaluator, Outcome, Problem, Result, Terms, Trial
from gp.trees.tree import Tree

GAMES_BEFORE_GIVING_UP = 3
CHECKED_ONE_IN = 256  # trials of a batch, from its first

type Play[Value] = Generator[list[Trial], list[Result], Value]


@dataclass(eq=False, slots=True)
class Entrant:
    """A tree and its results in one generation."""

    tree: Tree
    place: int = 0  # in the population
    outcomes: list[Outcome] = field(default_factory=list)
    seeds: Sequence[int] = ()  # of those games, in a race
    rounds: int = 0
    score: float = math.nan
    merit: float = -math.inf  # higher is better, whether scores are minimised or maximised

    @property
    def standing(self) -> tuple[float, ...]:
        """How well it did. Higher is better."""
        return (self.merit > -math.inf, self.rounds, self.merit)

    @property
    def marks(self) -> bytes:
        """The nodes that ran in its first game; all of them if the problem does not say."""
        return (self.outcomes and self.outcomes[0].marks) or b"\1" * len(self.tree)


class Referee:
    """Passes contests' trials to an evaluator, and keeps count."""

    def __init__(
        self, evaluate: Evaluator, problem: Problem, forgive: bool = False, training: Mapping[str, Any] = {}
    ) -> None:
        self.evaluate, self.games, self._training = evaluate, 0, training
        self._terms = Terms(forgive=forgive, problem=problem.identity)
        self.counters: Counter[str] = Counter()

    def hold[Value](self, plays: Sequence[Play[Value]], stage: str = TRAINING) -> list[Value]:
        endings: dict[int, Value] = {}
        answers: dict[int, Any] = dict.fromkeys(range(len(plays)))
        while answers:
            wanted = {}
            for number, answer in answers.items():
                try:
                    wanted[number] = plays[number].send(answer)
                except StopIteration as stop:
                    endings[number] = stop.value
            results = iter(self._play([trial for trials in wanted.values() for trial in trials], stage))
            answers = {number: list(islice(results, len(trials))) for number, trials in wanted.items()}
        return [endings[number] for number in range(len(plays))]

    def _play(self, trials: list[Trial], stage: str) -> list[Result]:
        terms = self._terms._replace(stage=stage)
        turns = cycle([terms._replace(check=True), *[terms] * (CHECKED_ONE_IN - 1)])
        trials = [Trial(programs, seed, mark, next(turns)) for programs, seed, mark, _ in trials]
        if self._training and stage == TRAINING:
            changes = {seed: changes_for(self._training, seed) for seed in {trial.seed for trial in trials}}
            trials = [each._replace(terms=each.terms._replace(changes=changes[each.seed])) for each in trials]
        results = self.evaluate(trials) if trials else []
        self.games += len(results)
        for result in results:
            for name, count in result[0].counters.items():
                self.counters[name] += count
        return results


def play_round(
    entrants: Sequence[Entrant], seeds: Sequence[int], problem: Problem, mark: bool = False
) -> Play[None]:
    """Let every entrant play the same seeds, and in a game for two the same opponents."""
    team: list[tuple[Tree, ...]] = [(opponent,) for opponent in problem.opponents] or [()]
    games = [(team[game % len(team)], seed, mark and not game) for game, seed in enumerate(seeds)]
    results = yield [
        Trial((each.tree, *rival), seed, marked) for each in entrants for rival, seed, marked in games
    ]
    outcomes = (result[0] for result in results)
    for each in entrants:
        each.outcomes += islice(outcomes, len(games))
        each.seeds = (*each.seeds, *seeds) if each.rounds else seeds
        each.rounds += 1
        each.score = mean([outcome.score for outcome in each.outcomes])
        each.merit = problem.merit(each.score)


def race(
    population: Sequence[Tree], first: int, generation: int, problem: Problem, settings: Settings
) -> Play[list[Entrant]]:
    """All play the first round, and fewer each later one. Equal trees share one entrant, and play once."""
    distinct: dict[Tree, Entrant] = {}
    entrants = [
        distinct.setdefault(tree, Entrant(tree, place)) for place, tree in enumerate(population, first)
    ]
    runners = list(distinct.values())
    for round_ in range(1 + settings.race_rounds):
        if round_:
            runners.sort(key=lambda each: (each.merit, -len(each.tree)), reverse=True)
            del runners[max(1, math.ceil(len(runners) * settings.race_share)) :]
        games = settings.race_games if round_ else settings.games
        seeds = game_seeds(settings.seed, Purpose.TRAINING, games, generation, round_)
        if round_ or settings.give_up_at is None or games <= GAMES_BEFORE_GIVING_UP:
            yield from play_round(runners, seeds, problem, mark=not round_)
        else:
            yield from _round_with_giving_up(runners, seeds, problem, settings.give_up_at)
    return entrants


def _round_with_giving_up(
    entrants: list[Entrant], seeds: list[int], problem: Problem, idle: float
) -> Play[None]:
    """Johansen, section 4.3.7: 120 is the score of a program that does nothing."""
    yield from play_round(entrants, seeds[:GAMES_BEFORE_GIVING_UP], problem, mark=True)
    going_on = [each for each in entrants if each.score != idle]
    yield from play_round(going_on, seeds[GAMES_BEFORE_GIVING_UP:], problem)
    for each in going_on:
        each.rounds -= 1  # both parts are one round


def cup(
    population: Sequence[Tree], first: int, generation: int, problem: Problem, settings: Settings
) -> Play[list[Entrant]]:
    """Holm and Nielsen's knock-out: merit is the round reached, and the odd one out gets a walk-over."""
    entrants = [Entrant(tree, place) for place, tree in enumerate(population, first)]
    rng = Random(derive(settings.seed, Purpose.DRAW, generation, first))
    left = rng.sample(entrants, len(entrants))
    while len(left) > 1:
        pairs = list(zip(left[::2], left[1::2], strict=False))
        seeds = [
            derive(settings.seed, Purpose.TRAINING, generation, left[0].rounds, one.place) for one, _ in pairs
        ]
        leads = yield from matches(pairs, seeds, problem)
        # Whoever sat out plays first in the next round, so that nobody sits out twice running.
        left = left[2 * len(pairs) :] + [
            pair[(lead or rng.choice((1, -1))) < 0] for pair, lead in zip(pairs, leads, strict=True)
        ]
        for each in left:
            each.rounds += 1
    for each in entrants:
        each.score = each.outcomes[0].score
        each.merit = each.rounds if math.isfinite(each.score) else -math.inf
    return entrants


def matches(
    pairs: Sequence[tuple[Entrant, Entrant]], seeds: Sequence[int], problem: Problem
) -> Play[list[int]]:
    """Return 1, 0 or -1 for each pair, as its first did better, as well or worse. In a game for one, both play."""
    games = list(zip(pairs, seeds, strict=True))
    if problem.opponents:
        trials = [
            Trial((one.tree, two.tree), seed, not (one.outcomes and two.outcomes))
            for (one, two), seed in games
        ]
    else:
        trials = [Trial((each.tree,), seed, not each.outcomes) for pair, seed in games for each in pair]
    results = yield trials
    outcomes = (outcome for result in results for outcome in result)
    leads = []
    for pair in pairs:
        for each in pair:
            each.outcomes.append(next(outcomes))
        hers, his = (_showing(each.outcomes[-1], problem) for each in pair)
        leads.append((hers > his) - (hers < his))
    return leads


def _showing(outcome: Outcome, problem: Problem) -> tuple[float, ...]:
    return (problem.merit(outcome.score), *(outcome.cases if problem.opponents else ()))


CONTESTS = {"race": race, "cup": cup}


def mean(values: Sequence[float]) -> float:
    """Return the mean, or NaN where there is none."""
    if len(values) == 1:
        return values[0]
    if not values or not all(map(math.isfinite, values)):
        return math.nan
    try:
        return math.fsum(values) / len(values)
    except OverflowError:
        return math.fsum(value / len(values) for value in values)
