"""The cells of a text file of data, as spreadsheets, pandas and NumPy save it."""

import csv
import re
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from gp.errors import UserError

DELIMITERS = ";\t|, "  # beside one of the first three, a comma is a decimal point


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(path: str | Path) -> list[Row]:
    """Return the rows. Empty rows, and title rows of one cell, are left out."""
    try:
        lines = Path(path).read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text; save it again as CSV UTF-8") from None
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    delimiter = _delimiter(lines)
    reader = csv.reader(
        [line.strip() for line in lines] if delimiter == " " else lines,
        delimiter=delimiter,
        skipinitialspace=True,
    )
    try:
        rows = [Row(reader.line_num, cells) for row in reader if any(cells := [cell.strip() for cell in row])]
    except csv.Error as error:
        raise UserError(f"{path}, line {reader.line_num}: {error}") from None
    if rows and sum(map(bool, rows[-1].cells)) > 1:
        rows = list(dropwhile(_is_title, rows))
    if rows and delimiter == " " and rows[0].cells[0] == "#":  # as NumPy marks headings
        del rows[0].cells[0]
    return rows


def _is_title(row: Row) -> bool:
    """One cell that is not the first is the heading of a table with an index and one column."""
    return sum(map(bool, row.cells)) == 1 and not (len(row.cells) == 2 and row.cells[1])


def _delimiter(lines: list[str]) -> str:
    """Return the first that splits both the last row of numbers and the row before it into as many cells."""
    filled = [line for line in lines if any(map(str.isalnum, line))]
    last = next((place for place in reversed(range(len(filled))) if any(map(str.isdigit, filled[place]))), 0)
    sample = [line.strip(" ")[: csv.field_size_limit()] for line in filled[max(0, last - 1) : last + 1]]
    counts = {
        each: [len(next(csv.reader([line], delimiter=each, skipinitialspace=True))) for line in sample]
        for each in DELIMITERS
    }
    order = DELIMITERS if not _has_blanks_and_decimal_commas(sample) else " "
    splitting = [each for each in order if counts[each] and counts[each][-1] > 1]
    return next((each for each in splitting if len(set(counts[each])) == 1), (splitting or ",")[0])


def _has_blanks_and_decimal_commas(sample: list[str]) -> bool:
    return bool(sample and re.fullmatch(r"[-+]?\d+(,\d+)?( +[-+]?\d+(,\d+)?)+", sample[-1]))
