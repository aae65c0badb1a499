"""One-line notices for the user, rationed so that a bad day in a large lab does not bury the progress."""

from collections.abc import Callable

from gp.support.text import printable

MAX_LENGTH = 300
WINDOW_SECONDS = 10.0
MAX_IN_WINDOW = 20
REPEAT_SECONDS = 60.0


class Notices:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._now = 0.0
        self._window_start = 0.0
        self._in_window = 0
        self._told: dict[str, float] = {}

    def say(self, text: str) -> None:
        self._tell(printable(text[:MAX_LENGTH]))

    def mention(self, text: str) -> None:
        """Say something about one host, unless it or too much else was said just now."""
        if text not in self._told:
            self._told[text] = self._now
            self._in_window += 1
            if self._in_window <= MAX_IN_WINDOW:
                self.say(text)

    def ticked(self, seconds: float) -> None:
        self._now += seconds
        if self._now - self._window_start >= WINDOW_SECONDS:
            if self._in_window > MAX_IN_WINDOW:
                self.say(f"and {self._in_window - MAX_IN_WINDOW:,} more notices about hosts")
            self._window_start, self._in_window = self._now, 0
            self._told = {
                text: when for text, when in self._told.items() if self._now - when < REPEAT_SECONDS
            }
