"""Snapshots, idle loops, coin, start and score."""

import random

import pytest

from emulator.arcade import cabinet
from emulator.arcade.board import FRAME_TSTATES, power_on, run_frame, snapshot
from emulator.arcade.chips import KINDS
from emulator.arcade.roms import RomError
from emulator.chance import CHANCE
from emulator.records import blank
from tests.arcade.building import assemble, build_set, needs_assembler
from tests.arcade.maze_game import maze_game


def state_of(board):
    return board.cpu.tobytes(), board.ram.tobytes(), board.latch, board.sprite_positions.tobytes()


def started(kind="mspacman", seed=0):
    board = power_on(maze_game(kind))
    cabinet.check_wait(cabinet.boot(board))
    cabinet.check_wait(cabinet.start_game(board, blank(CHANCE), seed))
    return board


def play_out(board):
    """Return the score and length of a game with a fixed series of moves."""
    chance, score = random.Random(0), 0
    for frame in range(20_000):
        if frame % 16 == 0:
            stick = chance.choice(cabinet.STICKS)
        run_frame(board, stick)
        score = cabinet.follow_score(board, score)
        if not cabinet.in_game(board):
            return score, frame
    pytest.fail("the game never ended")


def assert_skipping_changes_nothing(board):
    plain, chance = snapshot(board), random.Random(1)
    plain.skips_idling = False
    for _ in range(300):
        stick = chance.choice(cabinet.STICKS)
        run_frame(board, stick)
        run_frame(plain, stick)
        assert state_of(board) == state_of(plain)


@needs_assembler
@pytest.mark.parametrize("kind", KINDS)
def test_skipping_idle_loops_changes_nothing(kind):
    assert_skipping_changes_nothing(started(kind))
    assert_skipping_changes_nothing(power_on(build_set(kind, assemble("hardware.asm"))))


@pytest.mark.parametrize(
    "code",
    ["76", "18fe", "ed5f e640 28fa 3c 320040 18f4", "ed4f 18fc", "3af83f 3a1824 3a3800 18f5", "34 18fd"],
    ids=["halt", "jump", "waits on R", "sets R", "springs traps", "writes"],
)
def test_skipping_is_exact_on_awkward_loops(code):
    assert_skipping_changes_nothing(power_on(build_set("mspacman", bytes.fromhex("210040" + code))))


def test_an_idle_frame_is_skipped_and_not_stepped_through():
    board = power_on(build_set("pacman", bytes.fromhex("18fe")))
    run_frame(board, 0)
    assert board.earlier_cpu["clock"] < FRAME_TSTATES // 10  # the last look for a loop


@needs_assembler
def test_a_snapshot_goes_on_as_the_board_does():
    board = started()
    saved = snapshot(board)
    assert play_out(board) == play_out(saved)
    assert state_of(board) == state_of(saved)


@needs_assembler
@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_a_different_repeatable_game(kind):
    games = [play_out(started(kind, seed)) for seed in range(8)]
    assert games == [play_out(started(kind, seed)) for seed in range(8)]
    assert len(set(games)) >= 7
    assert all(score > 0 for score, _ in games)


@pytest.mark.parametrize(
    ("ram", "complaint"),
    [
        ({}, "reach its title screen"),
        ({cabinet.MAIN_STATE: 1}, "take a coin"),
        ({cabinet.MAIN_STATE: 1, cabinet.CREDITS: 1, cabinet.AWAITS_START: 1}, "take the start button"),
    ],
)
def test_a_stuck_game_runs_out_of_frames(ram, complaint):
    board = power_on(build_set("pacman", bytes.fromhex("76")))
    board.ram[list(ram)] = list(ram.values())
    with pytest.raises(RomError, match=f"did not {complaint} within 3,600 frames"):
        cabinet.check_wait(cabinet.boot(board))
        cabinet.check_wait(cabinet.start_game(board, blank(CHANCE), 0))


@pytest.mark.parametrize(
    ("before", "digits", "after"),
    [(0, "503412", 123_450), (999_990, "400000", 1_000_040), (9_990, "000000", 9_990)],
    ids=["plain", "rolls over", "caught in a carry"],
)
def test_the_score_is_followed(before, digits, after):
    board = power_on(build_set("pacman", b""))
    board.ram[cabinet.SCORE : cabinet.SCORE + 3] = list(bytes.fromhex(digits))
    assert cabinet.follow_score(board, before) == after
