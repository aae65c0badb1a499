"""A table of numbers from a CSV file, as spreadsheets save it."""

import csv
import math
from itertools import dropwhile
from pathlib import Path
from typing import Any

from gp.errors import UserError

DELIMITERS = ";\t|"  # or else a comma, which beside one of these is a decimal point


def read_columns(path: str | Path) -> dict[str, Any]:
    """Return a NumPy column under each heading. Empty rows, and title rows of one cell, are left out."""
    import numpy as np

    try:
        lines = Path(path).read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text; save it again as CSV UTF-8") from None
    last = next((line for line in reversed(lines) if any(map(str.isdigit, line))), "")
    delimiter = next((each for each in DELIMITERS if each in last), ",")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, cells) for row in reader if any(cells := [cell.strip() for cell in row])]
    except csv.Error as error:
        raise UserError(f"{path}, line {reader.line_num}: {error}") from None
    if rows and sum(map(bool, rows[-1][1])) > 1:
        rows = list(dropwhile(lambda row: sum(map(bool, row[1])) == 1, rows))
    if len(rows) < 2:
        raise UserError(f"{path} needs a row of headings and at least one row of numbers")
    (line, names), *body = rows
    _check_headings([name for name in names if name], f"{path}, line {line}")
    columns: dict[str, list[float]] = {name: [] for name in names if name}
    for line, cells in body:
        for position in range(max(len(names), len(cells))):
            name, cell = (row[position] if position < len(row) else "" for row in (names, cells))
            if name:
                columns[name].append(_number(cell, f"{path}, line {line}, column {name!r}"))
            elif cell:
                raise UserError(
                    f"{path}, line {line}: {cell!r} has no heading; the first row must name every column"
                )
    return {name: np.array(values) for name, values in columns.items()}


def _check_headings(names: list[str], place: str) -> None:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise UserError(f"{place}: two columns are headed {repeated[0]!r}")
    if all(name.lstrip("-+").replace(".", "").isdigit() for name in names):
        raise UserError(f"{place}: the first row must be headings, not numbers")


def _number(cell: str, place: str) -> float:
    try:
        if math.isfinite(value := float(cell)):
            return value
    except ValueError:
        pass
    raise UserError(f"{place}: {cell!r} is not a number; write digits, with '.' as the decimal point")
