"""When a run stops: at its last generation, or before one that is likely to pass its time limit."""

import time
from collections import deque
from collections.abc import Callable, Sequence

RECENT = 5  # generations, from which the rate and the time left are judged
PROBE_SECONDS, PROBE_GAMES = 0.08, 16  # the second for each worker


class Pace:
    """How long generations take, and so how much of the run is left."""

    def __init__(self, earlier: Sequence[float], last_generation: int, time_limit: float) -> None:
        """`earlier` has the seconds of each generation that is complete already."""
        self.generation, self.last_generation = len(earlier), last_generation
        self.lapped = time.monotonic()
        self.started = self.lapped - sum(earlier)
        self.deadline = self.started + time_limit if time_limit else float("inf")
        self.recent = deque(earlier, maxlen=RECENT)

    def lap(self) -> float:
        """Note that a generation is complete, and return its seconds."""
        now = time.monotonic()
        self.recent.append(now - self.lapped)
        self.generation, self.lapped = self.generation + 1, now
        return self.recent[-1]

    def has_room(self) -> bool:
        """Whether another generation is wanted, and is likely to end within the time limit."""
        in_time = not self.recent or self.lapped + max(self.recent) <= self.deadline
        return self.generation < self.last_generation and in_time

    def seconds_left(self) -> float | None:
        if not self.recent:
            return None
        typical = sum(self.recent) / len(self.recent)
        end = min(self.deadline, self.lapped + typical * (self.last_generation - self.generation))
        return max(0.0, end - time.monotonic())


def games_a_second(play: Callable[[int], object], workers: int) -> float:
    """Time ever larger batches of games, from one a worker, until one tells enough."""
    games = workers
    while True:
        started = time.monotonic()
        play(games)
        seconds = time.monotonic() - started
        if seconds > PROBE_SECONDS or games >= PROBE_GAMES * workers:
            return games / seconds
        games *= 4


def first_overrun(time_limit: float, seconds: float) -> str:
    """A run needs one whole generation."""
    return (seconds > time_limit) * (
        f"The time limit of {time_limit:g} s cannot hold: the first generation needs about {seconds:,.0f} s. "
        "Lower --population, or add workers."
    )


def last_overrun(time_limit: float, seconds: float) -> str:
    return (seconds > max(time_limit / 4, 1)) * (
        f"The champion's test will add about {seconds:,.0f} s to the time limit; see --test-games."
    )
