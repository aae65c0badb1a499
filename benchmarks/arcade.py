"""The board against `mame -bench`, on the same busy programs, drawing every frame."""

import re

from numba import njit

from benchmarks.harness import pin_to_one_core, rate_of, report, run_parts
from emulator.arcade.board import power_on, run_frame
from emulator.arcade.video import blank_picture, draw, load_graphics
from tests.arcade.building import assemble, build_set
from tests.arcade.mame import run_mame
from tests.arcade.streams import stream_program

FRAMES_A_SECOND = 2000 / 33


@njit
def play(board, graphics, picture, frames):
    for _ in range(frames):
        run_frame(board, 0)
        draw(board, graphics, picture)
    return frames


def compare(what, program, folder):
    rom = build_set("mspacman", program)
    board, graphics, picture = power_on(rom), load_graphics(rom), blank_picture()
    ours = rate_of(lambda _: play(board, graphics, picture, 1000))
    # MAME's own figure, which leaves out the time that it takes to start.
    percent = re.search(r"Average speed: ([\d.]+)%", run_mame(rom, folder, "-bench", "200"))[1]
    mame = float(percent) / 100 * FRAMES_A_SECOND
    report(what, f"{ours:,.0f} frames a second, {ours / mame:.1f}x MAME's {mame:,.0f}")


def busy(folder):
    compare("The board on a busy loop", assemble("busy.asm"), folder)


def stream(folder):
    compare("The board on a random instruction stream", stream_program(0), folder)


if __name__ == "__main__":
    pin_to_one_core()
    run_parts(busy, stream)
