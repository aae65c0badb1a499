"""The evaluator that plays in this process. Workers of every other evaluator end up here too."""

import random
from collections.abc import Sequence

import numpy as np

from gp.problem import Evaluator, Problem, Result, Trial


def seed_generators(seed: int) -> None:
    """Seed the global generators, so that a problem which draws from them repeats."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


def play_trial(problem: Problem, trial: Trial) -> Result:
    seed_generators(trial.seed)
    return problem.play(trial)


def in_process(problem: Problem) -> Evaluator:
    def evaluate(trials: Sequence[Trial]) -> list[Result]:
        callers = random.getstate(), np.random.get_state()
        try:
            with np.errstate(all="ignore"):  # evolved arithmetic overflows all the time, and then ranks last
                return [play_trial(problem, trial) for trial in trials]
        finally:
            random.setstate(callers[0])
            np.random.set_state(callers[1])

    return evaluate
