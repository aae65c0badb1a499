"""The screen reader on one core: frames a second, and what the champion loses by playing from pixels."""

import numpy as np
from numba import njit

from benchmarks.harness import pin_to_one_core, rate_of, report, run_parts
from benchmarks.instrumented import instrumented
from emulator.mspacman.builtin import in_play, step
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.observation import OBSERVATION
from emulator.mspacman.screen.drawing import blank_picture, draw
from emulator.mspacman.screen.reader import READER, read_screen, reset_reader
from emulator.records import blank
from tests.emulator.mspacman.screen.play import FIRST_LEVELS, frames_of

GAMES = 30
LATE_FRAMES = 3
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
    """Frames of play on every maze, read from main game."""
    reader, observation = blank(READER), blank(OBSERVATION)
    for every in (1, 4):
        films = [clip_of(level)[::every].copy() for level in FIRST_LEVELS]
        rate = rate_of(lambda _, films=films: sum(read_all(reader, film, observation) for film in films))
        report(f"reading one frame in {every}", f"{rate:,.0f} frames/s")
    game, picture = next(frames_of(1, 0, 1)), blank_picture()
    report("drawing", f"{rate_of(lambda _: draw_often(game, picture, 1000)):,.0f} frames/s")


@njit
def see_screen(game, observation):
    """The reader alone says when there is play to decide on."""
    if game.clock == 0:
        reset_reader(game.reader)
    draw(game, game.picture)
    return read_screen(game.reader, game.picture, observation)


@njit
def move_late(game, stick):
    if game.clock == 0:
        game.sticks[:] = NO_DIRECTION
    place = game.clock % LATE_FRAMES
    late, game.sticks[place] = game.sticks[place], stick
    step(game, late)


def champion(_):
    fields = {
        "reader": READER,
        "picture": (np.uint8, blank_picture().shape),
        "sticks": (np.int64, LATE_FRAMES),
    }
    views = {
        "its state": {},
        "draw and the reader": {"see": see_screen},
        f"its state, moving {LATE_FRAMES} frames late": {"step": move_late},
    }
    means = []
    for view, kernels in views.items():
        play, _ = instrumented("champion-builtin", fields, **kernels)
        scores = np.array([play(seed).score for seed in range(GAMES)])
        means.append(scores.mean())
        error = scores.std(ddof=1) / GAMES**0.5
        report(
            f"champion-builtin on builtin, through {view}",
            f"{means[-1]:,.0f} ± {error:,.0f} (standard error)",
        )
    report(f"score kept through the reader, over {GAMES} games", f"{means[1] / means[0]:.0%}")


if __name__ == "__main__":
    pin_to_one_core()
    run_parts(speed, champion)
