"""The screen reader on one core, in frames a second."""

import numpy as np
from numba import njit

from benchmarks.harness import pin_to_one_core, rate_of, report, run_parts
from emulator.mspacman.builtin import in_play
from emulator.mspacman.observation import OBSERVATION
from emulator.mspacman.screen.drawing import blank_picture, draw
from emulator.mspacman.screen.reader import READER, read_screen, reset_reader
from emulator.records import blank
from tests.emulator.mspacman.screen.play import FIRST_LEVELS, frames_of

FRAMES_A_LEVEL = 1000


@njit
def read_all(reader, pictures, observation):
    reset_reader(reader)
    for picture in pictures:
        read_screen(reader, picture, observation)
    return len(pictures)


@njit
def draw_often(game, picture, times):
    for _ in range(times):
        draw(game, picture)
    return times


def clip_of(level):
    pictures = []
    for game in frames_of(level, level, FRAMES_A_LEVEL):
        if in_play(game):
            pictures.append(blank_picture())
            draw(game, pictures[-1])
    return np.array(pictures)


def speed(_):
    """Frames of play on every maze, read in order."""
    reader, observation = blank(READER), blank(OBSERVATION)
    for every in (1, 4):
        films = [clip_of(level)[::every].copy() for level in FIRST_LEVELS]
        rate = rate_of(lambda _, films=films: sum(read_all(reader, film, observation) for film in films))
        report(f"reading one frame in {every}", f"{rate:,.0f} frames/s")
    game, picture = next(frames_of(1, 0, 1)), blank_picture()
    report("drawing", f"{rate_of(lambda _: draw_often(game, picture, 1000)):,.0f} frames/s")


if __name__ == "__main__":
    pin_to_one_core()
    run_parts(speed)
