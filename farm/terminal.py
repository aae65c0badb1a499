"""Text for the terminal: notices, figures and plain tables."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from gp.support.text import printable, printable_lines


def notify(message: str) -> None:
    """Tell the user something that is no part of a command's result."""
    print(printable_lines(message), file=sys.stderr, flush=True)


def figure(value: float | None) -> str:
    if value is None:
        return "nan"
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def print_table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a line a row, never wrapped or cut, so that it can be searched. Text from a host stays text."""
    lines = [heading, *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


@contextmanager
def prints_aside() -> Iterator[None]:
    """Send whatever is printed, by this process or by those that it starts, to standard error."""
    sys.stdout.flush()
    usual = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(usual, 1)
        os.close(usual)
