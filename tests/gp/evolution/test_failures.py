import math
import operator
import time
from contextlib import suppress

import numpy as np
import pytest

import gp
from gp.arithmetic import ADD, SUBTRACT

SMALL = {"population": 40, "generations": 3}


def problem_with(function, trial=lambda program: [abs(program(x) - 2) for x in (0.0, 3.0)], **more):
    words = [ADD, SUBTRACT, gp.typed(function, "f", [float], float), gp.constants(float, -1000, 1000)]
    return gp.define(words, trial, inputs={"x": float}, minimise=True, **more)


@pytest.mark.parametrize(
    "function",
    [
        math.exp,
        math.log,
        math.sqrt,
        lambda a: operator.truediv(1, a),
        lambda a: max(0, a**0.5),
        lambda a: int(a * math.inf),
    ],
)
@pytest.mark.parametrize("selection", ["tournament", "lexicase"])
def test_an_arithmetic_error_in_a_primitive_ranks_last_and_is_told_of(function, selection):
    with pytest.warns(UserWarning, match=r"Of \d+ games, \d+ met an arithmetic error"):
        evolved = gp.evolve(problem_with(function), selection=selection, **SMALL)
    assert math.isfinite(evolved.score) and evolved.history[0].counters["arithmetic_errors"]


def refuse(a):
    raise ValueError("no such move")


@pytest.mark.parametrize(
    ("problem", "error"),
    [
        (problem_with(refuse), ValueError),
        (problem_with(abs, lambda program: program(1.0) / 0), ZeroDivisionError),
    ],
)
def test_other_errors_are_bugs(problem, error):
    with pytest.raises(error):
        gp.evolve(problem, **SMALL)


def hang(a):
    while a > 500:
        with suppress(Exception):
            time.sleep(1)
    return a


@pytest.mark.parametrize(
    ("function", "told"), [(refuse, "raised an exception"), (hang, "hung.*may not repeat")]
)
def test_a_setting_ranks_programs_last_that_raise_or_hang(function, told):
    with pytest.warns(UserWarning, match=told):
        evolved = gp.evolve(problem_with(function), failures="last", trial_seconds=0.02, **SMALL)
    assert math.isfinite(evolved.score)


def test_in_a_game_for_two_the_program_at_fault_loses():
    problem = problem_with(math.log, lambda one, other: (one(1.0), other(1.0)), opponents=["x"])
    assert math.isnan(gp.score("(f -1.0)", problem, games=1).mean)
    assert gp.score("x", problem, games=1, against=["(f -1.0)"]).mean == 0


@pytest.mark.parametrize("selection", ["tournament", "lexicase"])
def test_a_run_without_a_finite_score_fails(selection):
    with pytest.raises(gp.Failure, match="no champion"):
        gp.evolve(problem_with(abs, lambda program: [np.nan, 1]), selection=selection, **SMALL)
