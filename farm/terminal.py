"""Text for the terminal: notices, figures and plain tables."""

import sys
from collections.abc import Sequence


def printable(text: str) -> str:
    """Spell out the characters that a terminal would act on."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def notify(message: str) -> None:
    """Tell the user something that is no part of a command's result."""
    print(message, file=sys.stderr, flush=True)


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
