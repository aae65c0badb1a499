"""A program's score on test seeds, which nothing is ever selected on."""

import math
from dataclasses import dataclass
from statistics import stdev
from typing import Any

from gp.evolution.contest import Entrant, Referee, play_round
from gp.evolution.seeds import Purpose, game_seeds
from gp.problem import REPEATS, TEST, Evaluator, Problem
from gp.trees.tree import Tree

CONFIDENCE = 0.95
REPEAT_NOTE = "The trial uses no seed or stage, so validation and test can only repeat this score."


@dataclass(frozen=True)
class Score:
    scores: list[float]
    mean: float
    counters: dict[str, int]

    @property
    def interval(self) -> tuple[float, float] | None:
        """Student's 95% confidence interval of the mean, which takes two games or more."""
        games = len(self.scores)
        if games < 2 or not math.isfinite(self.mean):
            return None
        error = stdev(self.scores) / math.sqrt(games)
        margin = error and float(student_t(games - 1)) * error
        return self.mean - margin, self.mean + margin

    @property
    def is_repeat(self) -> bool:
        return self.counters.get(REPEATS) == len(self.scores) and len(set(self.scores)) == 1

    @property
    def name(self) -> str:
        return "training score" if self.is_repeat else "test score"

    def as_json(self) -> dict[str, Any]:
        mean, *scores = map(json_number, [self.mean, *self.scores])
        return {"frames": 0, **self.counters, "scores": scores, "mean": mean, "interval": self.interval}


def json_number(value: float) -> float | None:
    """JSON has no NaN or infinity, so null stands for them."""
    return value if math.isfinite(value) else None


def in_whole_turns(games: int, opponents: int) -> int:
    """Opponents take turns, so round the games up to meet them all equally."""
    return games + -games % max(1, opponents)


def student_t(freedom: Any) -> Any:
    """Return the two-sided critical value for a number of degrees of freedom, or for an array of them."""
    from scipy.special import stdtrit  # slow to import, and hosts do not have it

    return stdtrit(freedom, (1 + CONFIDENCE) / 2)


def score(
    tree: Tree, problem: Problem, seed: int, games: int, evaluate: Evaluator, forgive: bool = False
) -> Score:
    entrant, referee = Entrant(tree), Referee(evaluate, problem, forgive)
    referee.hold([play_round([entrant], game_seeds(seed, Purpose.TEST, games), problem)], TEST)
    return Score([outcome.score for outcome in entrant.outcomes], entrant.score, dict(referee.counters))
