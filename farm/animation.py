"""A stretch of a game as a GIF. It needs no display."""

from collections.abc import Iterator

from PIL import Image

from farm.viewing.gif import encode_gif
from farm.viewing.playback import open_replay
from gp.problem import Problem
from gp.replay import Replay, Seats

PICTURES_A_SECOND = 20  # at most; a GIF counts in hundredths of a second


def gif_of(
    problem: Problem,
    programs: Seats,
    seed: int,
    start: float = 0,
    seconds: float = 10,
    speed: int = 1,
    overlay: bool = True,
) -> bytes:
    """Return some seconds of the game of `Trial(programs, seed)`, or as many as it has."""
    replay = open_replay(problem, programs, seed, start)
    frames_a_picture = max(1, replay.frames_a_second // PICTURES_A_SECOND)
    pictures = _pictures(replay, round(seconds * replay.frames_a_second), speed * frames_a_picture, overlay)
    return encode_gif(pictures, round(1000 * frames_a_picture / replay.frames_a_second))


def _pictures(replay: Replay, frames: int, stride: int, overlay: bool) -> Iterator[Image.Image]:
    yield replay.picture(overlay)
    while frames > 0 and replay.advance(min(stride, frames)):
        frames -= stride
        yield replay.picture(overlay)
