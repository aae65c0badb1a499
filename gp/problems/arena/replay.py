"""One match, between programs or a person and a program."""

from collections.abc import Callable

from PIL import Image

from emulator.arena import MATCH, TICKS_A_SECOND, Move, Turn
from emulator.records import Record, blank
from gp.interpreters.compiled.language import CompiledLanguage
from gp.problems.arena.drawing import draw_match
from gp.replay import SAME_GAME, Keys, Replay, Seats

MOVES = {"w": Move.FORWARD, "up": Move.FORWARD, "s": Move.BACKWARD, "down": Move.BACKWARD}
MOVES |= {"a": Move.LEFT, "d": Move.RIGHT}
TURNS = {"left": Turn.LEFT, "right": Turn.RIGHT, "e": Turn.TO_ENEMY}
FIRE = "space"


class MatchReplay(Replay):
    frames_a_second = TICKS_A_SECOND
    controls = "W S run    A D strafe    Left Right turn    E face enemy    Space fire"

    def __init__(self, compiled: CompiledLanguage, play: Callable[..., int], seats: Seats, seed: int) -> None:
        """`play` takes both programs, the match, a number of ticks and a seed."""
        self._match, self._seats = blank(MATCH), seats
        with_second = compiled.bound(seats[1], lambda two, one, *rest: play(one, two, self._match, *rest))
        self._play = compiled.bound(seats[0], with_second)
        self._play(0, seed)

    def _advance(self, frames: int, keys: Keys) -> int:
        if None not in self._seats:
            return self._play(frames, SAME_GAME)
        for tick in range(frames):
            _give_orders(self._match.bots[self._seats.index(None)]["orders"], keys)
            if not self._play(1, SAME_GAME):
                return tick
        return frames

    def score(self) -> float:
        ours, theirs = self._match["bots"]["tally"]["frags"]
        return float(ours - theirs)

    def picture(self, overlay: bool = True) -> Image.Image:
        names = [
            colour if seat is not None else "You"
            for colour, seat in zip(("Blue", "Orange"), self._seats, strict=True)
        ]
        return draw_match(self._match, names, overlay)


def _give_orders(orders: Record, keys: Keys) -> None:
    """A person has a bot's own orders. They are standing ones, so that no program is asked."""
    orders["move"] = next((MOVES[key] for key in reversed(keys) if key in MOVES), Move.NONE)
    orders["turn"] = next((TURNS[key] for key in reversed(keys) if key in TURNS), Turn.NONE)
    orders["fire"], orders["standing"] = FIRE in keys, True
