"""What a user's trial returns, as outcomes."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import batched, zip_longest
from typing import Any

from gp.errors import UserError
from gp.problem import Outcome

MOST_CASES = 1000  # more are summed in runs of neighbours, so that results stay small


def outcome_of(scored: Any, marks: bytes = b"") -> Outcome:
    if isinstance(scored, int | float):
        return Outcome(float(scored), {}, (), marks)
    if isinstance(scored, Outcome):
        return scored._replace(score=_score(scored.score), marks=marks)
    if getattr(scored, "ndim", 1) == 0 or isinstance(scored, numbers.Number):
        return Outcome(_score(scored), {}, (), marks)
    cases = _cases(scored)
    if len(cases) > MOST_CASES:
        run = math.ceil(len(cases) / MOST_CASES)
        cases = tuple(map(_total, batched(cases, run, strict=False)))
    return Outcome(_total(cases), cases=cases, marks=marks)


def pair_of(scored: Any) -> list[Outcome]:
    """Return the outcomes of a game for two."""
    is_sequence = isinstance(scored, Iterable) and not isinstance(scored, Outcome | str | Mapping | Set)
    if not is_sequence or len(both := list(scored)) != 2:
        raise UserError(f"a trial for two must return a score for each program, not {scored!r:.60}")
    return list(map(outcome_of, both))


def averaged(one: Outcome, other: Outcome, marks: bytes) -> Outcome:
    """Join a program's outcomes from the two seats."""
    counters = {
        name: one.counters.get(name, 0) + other.counters.get(name, 0)
        for name in {**one.counters, **other.counters}
    }
    cases = tuple(a / 2 + b / 2 for a, b in zip_longest(one.cases, other.cases, fillvalue=0.0))
    return Outcome(one.score / 2 + other.score / 2, counters, cases, marks)


def _cases(scored: Any) -> tuple[float, ...]:
    if not isinstance(scored, Iterable) or isinstance(scored, str | bytes | Mapping | Set):
        raise UserError(f"the trial must return a score or a list of them, not {scored!r:.60}")
    if getattr(scored, "ndim", 1) > 1:
        scored = _column(scored)
    items = scored.tolist() if hasattr(scored, "tolist") else list(scored)
    if not items:
        raise UserError("the trial returned an empty list, which is no score")
    if set(map(type, items)) <= {float, int, bool}:
        return tuple(map(float, items))
    is_nested = any(
        isinstance(item, Iterable) and getattr(item, "ndim", 1) and not isinstance(item, str)
        for item in items
    )
    return tuple(map(_score, _column(items).tolist() if is_nested else items))


def _column(table: Any) -> Any:
    import numpy as np

    array = np.asarray(table, object if isinstance(table, list) else None)
    if sum(length != 1 for length in array.shape) > 1:
        raise UserError(
            f"the trial returned a table of shape {array.shape}, not a list of cases; "
            "was a column set against a row? If every cell is a case, return its .ravel()"
        )
    return array.ravel()


def _score(value: Any) -> float:
    """A negative number to a fractional power is complex, and ranks last as NaN does."""
    value = value.item() if getattr(value, "size", 0) == 1 else value
    if isinstance(value, complex):
        return math.nan if value.imag else value.real
    if not hasattr(value, "__float__"):
        raise UserError(f"the trial must return numbers, not {value!r:.60}")
    return float(value)


def _total(scores: Sequence[float]) -> float:
    """Unlike `sum`, this gives the same on every version of Python."""
    try:
        return math.fsum(scores)
    except OverflowError, ValueError:
        return math.nan
