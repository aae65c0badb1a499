"""A game played a few frames at a time, with pictures. It is all that `watch` and `report` know of a problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from gp.trees.tree import Tree

if TYPE_CHECKING:
    from PIL.Image import Image

type Seats = Sequence[Tree | None]  # a trial's programs, with None where a person plays
type Keys = Sequence[str]  # held down, oldest first, as pygame names them: "left", "a", "left shift"

SAME_GAME = -1  # in place of a seed, tells a game's loop to go on
WHOLE_GAME = 2**62  # frames
UNUSED_COLOUR = 255  # a GIF needs one, for "as in the last picture"


class Replay(ABC):
    """It must be the very game that `Problem.play` plays for the same programs and seed."""

    frames_a_second = 60
    controls = ""  # tells a person which keys to use
    frame = 0  # how many have been played

    def advance(self, frames: int, keys: Keys = ()) -> int:
        """Play on, and return for how many frames: fewer than asked once the game is over."""
        played = self._advance(frames, keys)
        self.frame += played
        return played

    @abstractmethod
    def _advance(self, frames: int, keys: Keys) -> int: ...

    @abstractmethod
    def score(self) -> float:
        """Return the first seat's score so far."""

    @abstractmethod
    def picture(self, overlay: bool = True) -> Image:
        """Return a new image in mode P, always of one size. The overlay shows what the program thinks.

        No pixel is UNUSED_COLOUR, and an entry of the palette never changes once a pixel has used it.
        """


type MakeReplay = Callable[[Seats, int], Replay]  # from the seats and the trial's seed
