from itertools import product

import pytest

from emulator.mspacman.builtin import in_play
from emulator.mspacman.builtin.collisions import NOBODY, touching_ghost
from emulator.mspacman.builtin.modes import start_fright
from emulator.mspacman.builtin.state import DYING, EATEN, GHOST_EATEN, NO_FRUIT, RETURNING, WAITING
from emulator.mspacman.maze import LEFT, RIGHT, UP
from emulator.mspacman.observation import BLINKY, INKY, PINKY, SUE
from tests.emulator.mspacman.builtin.scenes import (
    centre,
    empty_stage,
    frames_until,
    pixel,
    put_ghost,
    put_player,
    run,
    wait_out_pause,
)


def meet(game, who):
    """Put a ghost on her, run a frame, and return the points that she gained."""
    score = game.score
    put_ghost(game, who, pixel(game.player), LEFT)
    run(game, 1)
    return game.score - score


@pytest.mark.parametrize(("x", "phase"), [(104, DYING), (103, 0), (112, 0)])
def test_a_ghost_on_her_tile_kills_her(x, phase):
    game = empty_stage()
    game.player.patterns[:] = 0
    put_ghost(game, INKY, (x, 188), LEFT).patterns[:] = 0
    run(game, 1)
    assert game.phase == phase


@pytest.mark.parametrize(("ghost_x", "survives"), [(112, True), (113, False)])
def test_swapping_tiles_within_a_tick_is_passing_through(ghost_x, survives):
    game = empty_stage()
    put_player(game, (111, 188), RIGHT)
    game.player.patterns[:] = put_ghost(game, BLINKY, (ghost_x, 188), LEFT).patterns[:] = 0xFFFFFFFF
    run(game, 3)
    assert in_play(game) == survives


def test_the_order_is_sue_inky_pinky_blinky_and_eyes_are_skipped():
    game = empty_stage()
    ghosts = [put_ghost(game, who, (111, 188), LEFT) for who in range(4)]
    for who in (SUE, INKY, PINKY, BLINKY):
        assert touching_ghost(game) == who
        ghosts[who].activity = RETURNING
    assert touching_ghost(game) == NOBODY


@pytest.mark.parametrize("fright_ticks", [0, 1])
def test_the_second_test_reaches_three_pixels_left_and_down_during_a_fright(fright_ticks):
    game = empty_stage()
    game.fright_ticks = fright_ticks
    put_player(game, (96, 191), UP)  # the bottom left pixel of her tile
    for right, down in product(range(-5, 6), repeat=2):
        put_ghost(game, PINKY, (96 + right, 191 + down), LEFT)
        on_her_tile = right >= 0 and down <= 0
        in_reach = fright_ticks > 0 and -3 <= right <= 0 <= down <= 3
        assert (touching_ghost(game) == PINKY) == (on_her_tile or in_reach)


def test_the_first_test_comes_before_the_second():
    game = empty_stage()
    start_fright(game)
    put_player(game, (96, 188), LEFT)
    put_ghost(game, SUE, (95, 188), LEFT)
    put_ghost(game, BLINKY, (103, 188), LEFT)
    assert touching_ghost(game) == BLINKY


def test_a_revived_ghost_kills_her_during_a_fright():
    game = empty_stage()
    start_fright(game)
    game.ghosts[PINKY].frightened = False
    assert (meet(game, PINKY), game.phase) == (0, DYING)


def test_ghosts_score_double_each_time_until_the_next_super_pill():
    game = empty_stage()
    points = []
    for _ in range(2):
        for who in range(4):
            put_ghost(game, who, (111, 116), UP, WAITING)
        start_fright(game)
        for who in range(4):
            points.append(meet(game, who))
            assert game.ghost_points == points[-1]
            wait_out_pause(game)
    assert points == [200, 400, 800, 1600] * 2


def test_eating_a_ghost_pauses_play_for_55_to_60_frames():
    pauses = set()
    for delay in range(6):
        game = empty_stage()
        run(game, delay)
        start_fright(game)
        meet(game, SUE)
        assert (game.phase, game.ghosts[SUE].activity) == (GHOST_EATEN, EATEN)
        pauses.add(wait_out_pause(game))
        assert game.ghosts[SUE].activity == RETURNING
    assert pauses == set(range(55, 61))


def test_in_the_pause_only_earlier_eyes_and_the_idle_timer_run():
    game = empty_stage()
    game.pills_eaten = 64
    frames_until(game, lambda: game.fruit.leg != NO_FRUIT)
    start_fright(game)
    put_ghost(game, BLINKY, centre(1, 4), RIGHT)
    meet(game, SUE)
    eyes = put_ghost(game, INKY, (84, 236), RIGHT, RETURNING)
    eyes.must_reverse = False
    game.idle_frames = 230

    def still_things():
        actors = (game.player, game.fruit, *game.ghosts[[BLINKY, PINKY, SUE]])
        return [pixel(actor) for actor in actors], game.fright_ticks, game.frames_to_flash, game.frames

    before = still_things()
    run(game, 10)
    assert still_things() == before
    assert eyes.x == 104
    assert game.ghosts[PINKY].activity != WAITING


def test_a_ghost_eaten_in_the_doorway_goes_back_in():
    game = empty_stage()
    start_fright(game)
    game.idle_frames = 239
    pinky = game.ghosts[PINKY]
    frames_until(game, lambda: pinky.y == 95)
    put_player(game, (110, 92), LEFT)
    run(game, 1)
    wait_out_pause(game)
    frames_until(game, lambda: pinky.activity == WAITING, limit=20)
    assert game.score == 200
