"""What a paper needs: each figure as PDF and SVG with its CSV, and each table as CSV and LaTeX."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from farm.report.charts import drawn
from farm.report.figures import Curves, Figure, Strips
from farm.report.methods import Cell, Table, shown
from farm.report.page import Chapter
from farm.storage.ledger import csv_text
from gp.support.text import printable

FORMULA_SIGNS = ("=", "+", "-", "@")
LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*-'"},  # which could join a line's end, or each other
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)


def export(chapters: Sequence[Chapter], folder: Path) -> None:
    """Several studies get a folder each, named after their problem and machine."""
    for number, chapter in enumerate(chapters, 1):
        name = re.sub(r"\W+", "-", f"{number} {chapter.study.leader.title.lower():.60}")
        own = folder / name if len(chapters) > 1 else folder
        own.mkdir(parents=True, exist_ok=True)
        compared: list[Figure] = [chapter.method_scores, *chapter.method_curves] * bool(chapter.method_curves)
        for figure in (*compared, chapter.champion_scores, *chapter.run_curves):
            _draw(figure, own)
            _write_csv(Table(figure.name, *_data(figure)), own)
        source = f"{chapter.study.leader.score_name.capitalize()}s for {chapter.study.leader.title}"
        for table in (chapter.findings.methods, chapter.findings.pairs):
            _write_csv(table, own)
            (own / f"{table.name}.tex").write_text(latex(table, source), encoding="utf-8")


def _data(figure: Figure) -> tuple[Sequence[str], list[Sequence[Cell]]]:
    if isinstance(figure, Strips):
        return ("name", "mean", "95% low", "95% high", "score"), [
            (strip.name, strip.mean, *(strip.interval or (None, None)), score)
            for strip in figure.strips
            for score in list[Cell](strip.scores) or [None]
        ]
    more = ("95% low", "95% high", "runs") * any(line.band for line in figure.lines)
    return ("series", figure.x_label, figure.y_label, *more), list(_points(figure))


def _points(curves: Curves) -> Iterator[Sequence[Cell]]:
    for line in curves.lines:
        columns = (line.x.astype(int), line.y, *((*line.band, line.runs) if line.band else ()))
        yield from zip(
            [line.name] * len(line.x), *(np.asarray(each).tolist() for each in columns), strict=True
        )


def _write_csv(table: Table, folder: Path) -> None:
    text = csv_text(map(_csv_cell, row) for row in (table.heading, *table.rows))
    (folder / f"{table.name}.csv").write_text(text, encoding="utf-8", newline="")


def _csv_cell(cell: Cell) -> Cell:
    """An apostrophe keeps a spreadsheet from taking a name for a formula."""
    if isinstance(cell, str):
        return "'" * cell.lstrip().startswith(FORMULA_SIGNS) + (
            cell if cell.isprintable() else printable(cell)
        )
    return None if cell is None or math.isnan(cell) else cell


def latex(table: Table, title: str) -> str:
    """Return a `tabular` that needs no package. Its last line names the problem and the machine."""

    def text(cell: Cell) -> str:
        if isinstance(cell, str):
            return printable(cell).translate(LATEX)
        number = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", shown(cell)).replace(",", "{,}")
        return number and f"${number}$"

    def line(row: Sequence[Cell]) -> str:
        return " & ".join(map(text, row)) + r" \\"

    sides = "".join("l" if isinstance(cell, str) else "r" for cell in [*table.rows, table.heading][0])
    source = rf"\multicolumn{{{len(sides)}}}{{l}}{{{text(title)}}} \\"
    lines = [r"\hline", line(table.heading), r"\hline", *map(line, table.rows), r"\hline", source]
    return "\n".join([rf"\begin{{tabular}}{{{sides}}}", *lines, r"\end{tabular}", ""])


def _draw(figure: Figure, folder: Path) -> None:
    with drawn(figure) as sheet:
        sheet.savefig(folder / f"{figure.name}.pdf")
        sheet.set_layout_engine("none")  # once is enough
        sheet.savefig(folder / f"{figure.name}.svg")
