from itertools import groupby

import pytest

from emulator.mspacman.builtin.modes import run_fright_timer, start_fright
from emulator.mspacman.builtin.state import ELROY_1, ELROY_2, PLAIN, RETURNING
from emulator.mspacman.maze import LEFT, RIGHT, SUPER_PILL
from emulator.mspacman.observation import BLINKY, BLUE, FLASHING, NORMAL, PINKY, SUE
from tests.emulator.mspacman.builtin.scenes import (
    centre,
    die,
    empty_stage,
    feed,
    frames_until,
    look_at,
    put_ghost,
    run,
)

# By level, from 1.
FRIGHT_SECONDS = [6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0, 0]
FLASHES = [5, 5, 5, 5, 5, 5, 5, 5, 3, 5, 5, 3, 3, 5, 3, 3, 0, 3, 0, 0, 0, 0]
ELROY_N = [20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120, 120, 120, 120]


def frames_to_reversal(game):
    flags = game.ghosts["must_reverse"]
    flags[:] = False
    frames = frames_until(game, flags.any, limit=70_000)
    assert flags.all()
    return frames


def looks_until_normal(game):
    looks = []
    while (look := look_at(game).ghosts[PINKY].look) != NORMAL:
        looks.append(look)
        run(game, 1)
    return [(look, len(list(frames))) for look, frames in groupby(looks)]


@pytest.mark.parametrize(("level", "first", "second"), [(1, 420, 1620), (4, 420, 1620), (5, 300, 1500)])
def test_scatter_ends_for_good_and_a_second_reversal_follows(level, first, second):
    game = empty_stage(level)
    run(game, first - 1)
    assert game.scatter
    assert (frames_to_reversal(game), game.scatter) == (1, False)
    assert (frames_to_reversal(game), game.scatter) == (second - first, False)


def test_the_second_reversal_repeats_when_the_timer_wraps():
    game = empty_stage()
    run(game, 1620)
    assert frames_to_reversal(game) == 65_536


def test_the_mode_timer_stands_still_during_a_fright():
    game = empty_stage()
    start_fright(game)
    assert frames_to_reversal(game) == 359 + 420  # it runs again in the frame whose last tick ends the fright


@pytest.mark.parametrize(("level", "seconds"), list(enumerate(FRIGHT_SECONDS, start=1)))
def test_fright_times(level, seconds):
    game = empty_stage(level)
    start_fright(game)
    ticks = 0
    while game.ghosts["frightened"].all():
        run_fright_timer(game)
        ticks += 1
    assert ticks == (120 * seconds or 1)
    assert not game.ghosts["frightened"].any()


@pytest.mark.parametrize(("level", "flashes"), list(enumerate(FLASHES, start=1)))
def test_a_super_pill_reverses_all_and_ends_in_flashes_of_14_frames(level, flashes):
    game = empty_stage(level)
    feed(game, SUPER_PILL)
    assert game.ghosts["must_reverse"].all()
    spells = looks_until_normal(game)
    assert [look for look, _ in spells].count(FLASHING) == flashes
    assert all(frames == 14 for _, frames in spells[1:-1])


def test_flashing_starts_on_the_first_beat_with_fewer_than_256_ticks_left():
    game = empty_stage()
    feed(game, SUPER_PILL)
    assert looks_until_normal(game)[0] == (BLUE, 17 * 14)


def test_a_second_super_pill_restarts_the_fright():
    game = empty_stage()
    feed(game, SUPER_PILL)
    run(game, 240)
    feed(game, SUPER_PILL)
    assert game.fright_ticks in (718, 719)
    assert look_at(game).ghosts[PINKY].look == BLUE


def test_a_fright_ends_early_once_all_four_have_revived():
    game = empty_stage()
    start_fright(game)
    for who in range(4):
        put_ghost(game, who, (113 + 4 * who, 92), LEFT, RETURNING).must_reverse = False
    frames_until(game, lambda: game.ghosts["frightened"].sum() == 1)
    assert game.fright_ticks > 600
    assert frames_until(game, lambda: game.fright_ticks == 0) < 10


@pytest.mark.parametrize(("level", "n"), list(enumerate(ELROY_N, start=1)))
def test_elroy_counts_from_244_whatever_the_maze_holds(level, n):
    game = empty_stage(level)
    put_ghost(game, SUE, centre(1, 29), RIGHT)
    stages = []
    for game.pills_eaten in (243 - n, 244 - n, 243 - n // 2, 244 - n // 2):
        run(game, 1)
        stages.append(game.elroy)
    assert stages == [PLAIN, ELROY_1, ELROY_1, ELROY_2]


def test_elroy_waits_for_sue_and_then_lasts_until_a_death():
    game = empty_stage(level=2)
    game.pills_eaten = 214
    run(game, 1)
    assert game.elroy == PLAIN
    put_ghost(game, SUE, (120, 92), LEFT, RETURNING)
    run(game, 60)
    assert (game.ghosts[SUE].x, game.elroy) == (127, ELROY_1)
    die(game)
    run(game, 1)
    assert game.elroy == PLAIN
    assert game.ghosts[BLINKY].x < 111
