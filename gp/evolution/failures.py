"""Trials that fail through a program's own fault, so that it ranks last and the run goes on."""

import math
import re
import signal
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from gp.interpreters import plain
from gp.problem import ARITHMETIC_ERRORS, EXCEPTIONS, HANGS, Outcome, Result, Trial

# Python has no class for a domain error, and its wording depends on the version.
OUTSIDE_DOMAIN = re.compile(
    r"math domain error|expected a (positive|nonnegative|finite|number|noninteger)|negative (shift|values|integer pow)"
    r"|must be (a )?non-?negative|Singular matrix"
)
# What a program's strange values lead to, wherever they are used. A negative number to a fraction is complex.
STRANGE_VALUE = re.compile(r"cannot convert (float )?NaN|'complex'|not complex")
RETELL_SECONDS = 0.05  # a trial may catch the first interruption
CAUSES = {ARITHMETIC_ERRORS: "met an arithmetic error", EXCEPTIONS: "raised an exception", HANGS: "hung"}


class Hung(BaseException):
    """Interrupts a trial. It is no Exception, so that the trial's own handlers let it through."""


def is_arithmetic(error: BaseException) -> bool:
    """Whether evolution has found the edge of some function. Any other error is a bug in the problem."""
    is_of_value = isinstance(error, ValueError | TypeError)
    if isinstance(error, OverflowError) or (is_of_value and STRANGE_VALUE.search(str(error))):
        return True
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    in_primitive = hasattr(error, "seat") or plain.__file__ in files
    return in_primitive and (
        isinstance(error, ArithmeticError) or bool(is_of_value and OUTSIDE_DOMAIN.search(str(error)))
    )


def forfeit(trial: Trial, cause: str, seat: int | None = None) -> Result:
    """The program at fault gets no score, or both if that is not known. One whose opponent failed scores 0."""
    return tuple(
        Outcome(math.nan if seat in (None, place) else 0.0, {cause: 1})
        for place in range(len(trial.programs))
    )


@contextmanager
def interrupted_after(seconds: float, charged: Callable[[], float] | None = None) -> Iterator[None]:
    """Raise `Hung` in a block that outlasts `seconds`, by `charged` too. Only a main thread can be interrupted."""
    if not seconds or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        if charged is None or charged() >= seconds:
            raise Hung

    usual = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, RETELL_SECONDS)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)


def account_of(counters: Mapping[str, float], games: float) -> str:
    """Tell of the failures among so many games, if there were any."""
    counts = [f"{counters[name]:,.0f} {cause}" for name, cause in CAUSES.items() if counters.get(name)]
    unrepeatable = " Whether a trial hangs depends on the clock, so this may not repeat." * bool(
        counters.get(HANGS)
    )
    return (
        f"Of {games:,.0f} game{'s' * (games != 1)}, {' and '.join(counts)}; such a program ranks last.{unrepeatable}"
        if counts
        else ""
    )
