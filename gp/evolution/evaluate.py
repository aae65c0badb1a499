"""The evaluator that plays in this process. Workers of every other evaluator end up here too."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from gp import sexp
from gp.errors import Failure, UserError
from gp.evolution.failures import Hung, forfeit, interrupted_after, is_arithmetic
from gp.evolution.settings import TRIAL_SECONDS
from gp.problem import (
    ARITHMETIC_ERRORS,
    EXCEPTIONS,
    HANGS,
    Evaluator,
    Problem,
    Result,
    Trial,
    own_trials_only,
)

PLAIN_SLOWNESS = 300  # times, at worst


def seed_generators(seed: int) -> None:
    """Seed the global generators, so that a problem which draws from them repeats."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


@contextmanager
def generators_kept() -> Iterator[None]:
    callers = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(callers[0])
        np.random.set_state(callers[1])


def play_trial(
    problem: Problem, trial: Trial, seconds: float = TRIAL_SECONDS, charged: Callable[[], float] | None = None
) -> Result:
    """After `seconds`, a trial that is forgiven its failures has hung. `charged` leaves out waiting for a core."""
    problem = problem.under(trial.terms.changes)
    if not trial.terms.check or problem.play_plainly is None:
        return _attempt(problem.play, trial, seconds, charged)
    started = time.perf_counter()
    result = _attempt(problem.play, trial, seconds, charged)
    if time.perf_counter() - started < seconds / PLAIN_SLOWNESS:  # or the check itself would seem to hang
        _require_same(result, _attempt(problem.play_plainly, trial, seconds, charged), trial)
    return result


def _attempt(
    play: Callable[[Trial], Result], trial: Trial, seconds: float, charged: Callable[[], float] | None
) -> Result:
    seed_generators(trial.seed)
    try:
        if not trial.terms.forgive:
            return play(trial)
        with interrupted_after(seconds, charged):
            return play(trial)
    except UserError, Failure:
        raise
    except Hung as error:
        return forfeit(trial, HANGS, getattr(error, "seat", None))
    except Exception as error:
        cause = ARITHMETIC_ERRORS if is_arithmetic(error) else EXCEPTIONS
        if cause == EXCEPTIONS and not trial.terms.forgive:
            raise
        return forfeit(trial, cause, getattr(error, "seat", None))


def _require_same(compiled: Result, plain: Result, trial: Trial) -> None:
    for ours, theirs in zip(compiled, plain, strict=True):
        is_same = ours.score == theirs.score or (math.isnan(ours.score) and math.isnan(theirs.score))
        if not is_same and HANGS not in theirs.counters:
            raise Failure(
                f"compiled, {sexp.write(trial.programs[0]):.200} scores {ours.score!r}, but in plain Python "
                f"{theirs.score!r}. Has a global changed since the problem was defined? "
                "Give compiled=False to gp.define or gp.extend, and run again"
            )


def _stoppable(problem: Problem) -> Problem:
    """Nothing in this process can interrupt a kernel."""
    return replace(
        problem,
        play=problem.play_plainly or problem.play,
        play_plainly=None,
        vary=lambda changes: _stoppable(problem.vary(changes)),
    )


def in_process(problem: Problem, seconds: float = TRIAL_SECONDS) -> Evaluator:
    stoppable = _stoppable(problem)

    def evaluate(trials: Sequence[Trial]) -> list[Result]:
        # Evolved arithmetic overflows all the time, and then ranks last.
        with generators_kept(), np.errstate(all="ignore"):
            return [
                play_trial(stoppable if trial.terms.forgive else problem, trial, seconds) for trial in trials
            ]

    return own_trials_only(evaluate, problem.title or "one problem", problem.identity.__eq__)
