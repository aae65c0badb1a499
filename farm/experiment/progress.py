"""A run's progress: a live bar in a terminal, and a plain line a generation in a pipe."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from farm.experiment.pace import RECENT, Pace
from farm.terminal import figure
from gp.evolution.statistics import Generation


class Progress:
    def __init__(self, pace: Pace, games_played: Callable[[], int]) -> None:
        self.pace, self.games_played = pace, games_played
        self.readings = deque([(time.monotonic(), games_played())], maxlen=RECENT)  # at generations' ends
        self.latest: Generation | None = None
        self.console = Console()

    @contextmanager
    def shown(self) -> Iterator[None]:
        if not self.console.is_interactive:
            yield
            return
        with Live(get_renderable=self._bar, console=self.console, refresh_per_second=2, transient=True):
            yield

    def update(self, generation: Generation, is_champion: bool) -> None:
        self.latest = generation
        self.readings.append((time.monotonic(), self.games_played()))
        if is_champion or not self.console.is_interactive:
            news = f"  new champion: {figure(generation.validation)}" if is_champion else ""
            print(self._line() + news, flush=True)

    def _line(self) -> str:
        pace, latest = self.pace, self.latest
        then, games_then = self.readings[0]
        rate = (self.games_played() - games_then) / max(time.monotonic() - then, 1e-6)
        if latest is None:
            return f"playing generation {pace.generation + 1}  {figure(rate)} games/s"
        left = timedelta(seconds=round(pace.seconds_left() or 0))
        scores = f"best {figure(latest.best)}  mean {figure(latest.mean)}"
        return f"generation {latest.number}  {scores}  {figure(rate)} games/s  {left} left"

    def _bar(self) -> Table:
        spent, left = time.monotonic() - self.pace.started, self.pace.seconds_left()
        grid = Table.grid(padding=(0, 1), expand=True)
        grid.add_column(no_wrap=True)
        grid.add_column(ratio=1)
        grid.add_row(Text(self._line()), ProgressBar(None if left is None else spent + left, spent))
        return grid
