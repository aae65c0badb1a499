"""The board against MAME, frame for frame, on programs of our own."""

import random

import numpy as np
import pytest

from emulator.arcade.board import (
    COIN,
    SECOND_COIN,
    START,
    STICK_RIGHT,
    STICK_UP,
    power_on,
    run_frame,
    snapshot,
)
from emulator.arcade.cabinet import SCORE
from emulator.arcade.chips import KINDS
from emulator.arcade.video import blank_picture, draw, load_graphics, load_palette
from tests.arcade.building import assemble, build_set, needs_assembler
from tests.arcade.mame import needs_mame, record
from tests.arcade.maze_game import maze_game
from tests.arcade.streams import stream_program

pytestmark = [pytest.mark.slow, needs_mame, needs_assembler, pytest.mark.parametrize("kind", KINDS)]


def run_frame_as_mame_did(board, pressed, place):
    """MAME's clock rounds, so that it ends some frames one T-state early. The error does not add up."""
    early = snapshot(board)
    run_frame(board, pressed)
    early.cpu["clock"] += 1
    run_frame(early, pressed)
    early.cpu["clock"] -= 1
    return early if place_of(early) == place != place_of(board) else board


def place_of(board):
    return [board.cpu["pc"], board.cpu["refreshes"] & 0x7F]


def compare(rom, folder, presses):
    """Return the RAM after each frame, once it and the pixels have been found equal to MAME's."""
    board, graphics, palette, picture = power_on(rom), load_graphics(rom), load_palette(rom), blank_picture()
    rams, pictures, places = record(rom, folder, presses)
    for frame, pressed in enumerate(presses):
        board = run_frame_as_mame_did(board, pressed, places[frame])
        draw(board, graphics, picture)
        wrong = {
            f"{0x4000 + at:X}": (board.ram[at], rams[frame, at])
            for at in np.flatnonzero(board.ram != rams[frame])[:8]
        }
        assert not wrong, f"RAM after frame {frame}"
        assert np.array_equal(palette[picture], pictures[frame]), f"pixels after frame {frame}"
    return rams


@pytest.mark.parametrize("number", range(4))
def test_random_instruction_streams(kind, number, tmp_path):
    seed = f"{kind} {number}"
    rams = compare(build_set(kind, stream_program(seed), seed), tmp_path, [0] * 40)
    assert len({ram.tobytes() for ram in rams}) == len(rams)


def test_interrupts_watchdog_mirrors_inputs_and_traps(kind, tmp_path):
    chance = random.Random(kind)
    buttons = (0, COIN, SECOND_COIN, 0x80, START, START << 1)
    presses = [0] + [chance.choice(buttons) | chance.choice((0, 1, 2, 4, 8)) for _ in range(150)]
    rams = compare(build_set(kind, assemble("hardware.asm")), tmp_path, presses)
    assert rams[-1, 0xC00] >= 5  # lives, each ended by the watchdog


def test_all_of_the_rom_space_in_both_states_of_the_latch(kind, tmp_path):
    compare(build_set(kind, assemble("copy.asm")), tmp_path, [0] * 75)


def test_the_maze_game(kind, tmp_path):
    presses = [0] * 35 + [COIN] * 5 + [0] * 3 + [START] * 3 + [STICK_RIGHT] * 100 + [STICK_UP] * 30
    rams = compare(maze_game(kind), tmp_path, presses)
    assert rams[-1, SCORE] > 0
