"""Columns of numbers from a data file."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gp.authoring.table import Row, read_rows
from gp.errors import UserError, unknown
from gp.support.options import Options, option

MISSING = {"", "?", "-", ".", "na", "n/a", "#n/a", "nan", "<na>", "null", "none"}
MOST_CATEGORIES = 100
DECIMAL_COMMA = re.compile(r"[-+]?(\d*|\d{1,3}(\.\d{3})+),\d+([eE][-+]?\d+)?")
THOUSANDS = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}


@dataclass(frozen=True)
class _Choices(Options):
    columns: tuple[str, ...] = option((), "")
    target: str = option("", "")
    text: str = option("refuse", "", choices=("refuse", "skip", "encode"))
    missing: str = option("refuse", "", choices=("refuse", "skip"))
    decimal: str = option("", "", choices=("", ".", ","))


def read_columns(
    path: str | Path | None,
    *,
    columns: Sequence[str] = (),
    target: str = "",
    text: str = "refuse",
    missing: str = "refuse",
    decimal: str = "",
) -> dict[str, Any]:
    """Return a NumPy column under each heading: of `columns` or else of all, with `target` last.

    `text` may be "skip", to leave out columns of text, or "encode", for a column of 0 and 1 for each of their values.
    `missing` may be "skip", to leave out rows that lack a value. `decimal` is "." or ",", where that is in doubt.
    """
    import numpy as np

    if path is None:  # from `gp.data_file()`
        raise UserError("this problem reads a data file; name one with --data FILE, or data= in gp.load")
    choices = _Choices(columns, target, text, missing, decimal)  # type: ignore[arg-type]
    rows = read_rows(path)
    if len(rows) < 2:
        raise UserError(f"{path} needs a row of headings and at least one row of numbers")
    heading, *body = rows
    cells = _chosen(_under_headings(path, heading, body), choices)
    texts = [name for name, column in cells.items() if _is_text(column)]
    for name in texts:
        if choices.text == "refuse" or (
            choices.text == "skip" and name in (choices.target, *choices.columns)
        ):
            raise UserError(
                f"{path}: the column {name!r} holds text, such as {max(cells[name], key=len)[:40]!r}; "
                'give gp.read_columns text="encode" or text="skip", or the columns to use'
            )
        if choices.text == "skip":
            del cells[name]
    kept = _complete_rows(path, cells, body, choices.missing)
    mark = choices.decimal or _decimal_mark(
        path, [cell for name in cells if name not in texts for cell in cells[name]]
    )
    table: dict[str, list[float]] = {}
    for name, column in cells.items():
        if name in texts:
            table |= _encoded(path, name, [column[row] for row in kept], name == choices.target)
        else:
            table[name] = [_number(column[row], mark, path, body[row].line, name) for row in kept]
    return {name: np.array(values) for name, values in table.items()}


def _under_headings(path: str | Path, heading: Row, body: list[Row]) -> dict[str, list[str]]:
    width, place = max(len(row.cells) for row in (heading, *body)), f"{path}, line {heading.line}"
    names, *rows = (row.cells + [""] * (width - len(row.cells)) for row in (heading, *body))
    columns = list(map(list, zip(*rows, strict=True)))
    of_numbers = [name for name, column in zip(names, columns, strict=True) if not _is_text(column)]
    if any(map(_is_number, of_numbers)) and all(
        _is_number(name) or name.lower() in MISSING for name in of_numbers
    ):
        raise UserError(
            f"{place}: the first row must be headings, not numbers; add a row that names the columns"
        )
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise UserError(f"{place}: two columns are headed {name!r}")
    for position, (name, column) in enumerate(zip(names, columns, strict=True)):
        is_index = position == 0 and (
            _is_text(column) or all(map(str.isdigit, column))
        )  # as pandas and R write
        for row, cell in zip(body, column, strict=True) if not name and not is_index else ():
            if cell:
                raise UserError(
                    f"{path}, line {row.line}: {cell!r} has no heading; the first row must name every column"
                )
    return {name: column for name, column in zip(names, columns, strict=True) if name}


def _chosen(cells: dict[str, list[str]], choices: _Choices) -> dict[str, list[str]]:
    names = [name for name in choices.columns or cells if name != choices.target] + [choices.target] * bool(
        choices.target
    )
    for name in names:
        if name not in cells:
            raise UserError(unknown("column", name, cells))
    return {name: cells[name] for name in names}


def _complete_rows(path: str | Path, cells: dict[str, list[str]], body: list[Row], missing: str) -> list[int]:
    gaps = {
        row: name
        for name, column in cells.items()
        for lacking in [MISSING - {"none"} if _is_text(column) else MISSING]  # as text, "none" is a value
        for row, cell in enumerate(column)
        if cell.lower() in lacking
    }
    if gaps and missing == "refuse":
        row = min(gaps)
        raise UserError(
            f"{path}, line {body[row].line}, column {gaps[row]!r}: the value is missing ({cells[gaps[row]][row]!r}); "
            'fill it in, or give gp.read_columns missing="skip" to leave out such rows'
        )
    if len(gaps) == len(body) or not cells:
        raise UserError(f"{path} has no row of numbers without a gap; choose fewer columns")
    return [row for row in range(len(body)) if row not in gaps]


def _decimal_mark(path: str | Path, cells: list[str]) -> str:
    """1,5 can only be a fraction, but 1,500 may be a thousand and a half."""
    with_comma = [cell for cell in cells if "," in cell and _is_number(cell)]
    if any(DECIMAL_COMMA.fullmatch(cell) and not THOUSANDS["."].fullmatch(cell) for cell in with_comma):
        return ","
    if with_comma and not any(
        "." in cell and not THOUSANDS[","].fullmatch(cell) and _is_number(cell) for cell in cells
    ):
        raise UserError(
            f'{path}: the comma in {with_comma[0]!r} may mark decimals or thousands; give gp.read_columns decimal="," '
            'or decimal="."'
        )
    return "."


def _encoded(path: str | Path, name: str, column: list[str], is_target: bool) -> dict[str, list[float]]:
    values = sorted(set(column))
    if len(values) > (most := 2 if is_target else MOST_CATEGORIES):
        raise UserError(
            f"{path}: the column {name!r} has {len(values):,} different values; the limit to encode it is {most}"
        )
    return {
        f"{name}={value}": [float(cell == value) for cell in column]
        for value in values[-1 if is_target else 0 :]
    }


def _value(cell: str, mark: str) -> float:
    """Return NaN for what is no number."""
    other, cell = "," if mark == "." else ".", cell.replace("\N{MINUS SIGN}", "-")
    if other in cell and not THOUSANDS[mark].fullmatch(cell):
        return math.nan
    try:
        return float(cell.replace(other, "").replace(mark, "."))
    except ValueError:
        return math.nan


def _is_number(cell: str) -> bool:
    return not (math.isnan(_value(cell, ".")) and math.isnan(_value(cell, ",")))


def _is_text(column: list[str]) -> bool:
    return not any(map(_is_number, column)) and any(cell.lower() not in MISSING for cell in column)


def _number(cell: str, mark: str, path: str | Path, line: int, name: str) -> float:
    if not math.isfinite(value := _value(cell, mark)):
        raise UserError(
            f"{path}, line {line}, column {name!r}: {cell[:40]!r} is not a number; "
            f"write digits, with {mark!r} as the decimal point as in the rest of the file"
        )
    return value
