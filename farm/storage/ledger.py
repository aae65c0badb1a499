"""A CSV file that grows by a few rows each generation, and can be cut back to one."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from farm.files import read_text, replace_text, write_synced
from gp.errors import UserError


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


class Ledger:
    """Its first column is `generation`, and every cell is a number."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._columns: Sequence[str] = ()

    def append(self, rows: Sequence[Mapping[str, float]]) -> None:
        """The first rows ever written fix the columns."""
        if not self._columns and not (lines := self._lines()):
            replace_text(self.path, csv_text([rows[0]]))
        self._columns = self._columns or (next(csv.reader(lines)) if lines else list(rows[0]))
        write_synced(self.path, csv_text([row.get(name, 0) for name in self._columns] for row in rows), "a")

    def rows(self) -> list[dict[str, float]]:
        try:
            return [
                {name: float(text) for name, text in row.items()} for row in csv.DictReader(self._lines())
            ]
        except (ValueError, TypeError, csv.Error) as error:
            raise UserError(f"{self.path} is damaged: {error}") from None

    def cut_back(self, generation: int) -> None:
        numbers = [row.get("generation", 0) for row in self.rows()]
        if generation and generation not in numbers:
            raise UserError(f"{self.path} has lost rows: the run is at generation {generation}")
        kept = 1 + sum(number <= generation for number in numbers)
        replace_text(self.path, "".join(f"{line}\n" for line in self._lines()[:kept]))

    def _lines(self) -> list[str]:
        """Return whole lines: a crash or a running coordinator may leave part of one."""
        return read_text(self.path, limited=False).split("\n")[:-1] if self.path.exists() else []
