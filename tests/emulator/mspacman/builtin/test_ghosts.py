from collections import Counter

import numpy as np
import pytest

from emulator.mspacman.builtin.ghosts import move_ghosts
from emulator.mspacman.builtin.planning import plan_turns, target_of
from emulator.mspacman.builtin.state import ELROY_1, ELROY_2, ENTERING, RETURNING
from emulator.mspacman.maze import DOWN, LEFT, NO_NODE, RIGHT, UP
from emulator.mspacman.observation import BLINKY, INKY, PINKY, SUE
from tests.emulator.mspacman.builtin.scenes import (
    FIRST_LEVEL_OF_MAZE,
    centre,
    empty_stage,
    frames_until,
    pixel,
    put_ghost,
    put_player,
    run,
    start,
    tile,
)


def chase(level=1):
    game = empty_stage(level)
    game.scatter = False
    return game


def steps_in_32_ticks(game, ghost):
    steps = ""
    for _ in range(32):
        x = ghost.x
        move_ghosts(game)
        steps += str(abs(ghost.x - x))
    return int(steps, 2), steps.count("1")


def plan_at(game, ghost, column, row):
    ghost.next_node, ghost.needs_plan = game.maze.node[row, column], True
    plan_turns(game)
    return ghost.plan


def test_starting_places():
    places = [(pixel(ghost), ghost.facing) for ghost in start().ghosts]
    assert places == [((111, 92), LEFT), ((111, 116), DOWN), ((95, 116), UP), ((127, 116), UP)]


@pytest.mark.parametrize(
    ("levels", "elroy", "frightened", "pattern", "pixels"),
    [
        ((1,), 0, False, 0x2AAA5555, 15),
        ((2, 4), 0, False, 0x6AAAD555, 17),
        ((5, 20, 21), 0, False, 0x5AD6B5AD, 19),
        ((1,), ELROY_1, False, 0x55555555, 16),
        ((2, 4), ELROY_1, False, 0x6AD56AD5, 18),
        ((5, 20, 21), ELROY_1, False, 0x6D6D6D6D, 20),
        ((1,), ELROY_2, False, 0x6AAAD555, 17),
        ((2, 4), ELROY_2, False, 0x5AD6B5AD, 19),
        ((5, 20, 21), ELROY_2, False, 0x6DB6DB6D, 21),
        ((1,), ELROY_2, True, 0x24922492, 10),
        ((2, 4), ELROY_1, True, 0x24924925, 11),
        ((5, 20), 0, True, 0x25252525, 12),
    ],
)
def test_speed_patterns(levels, elroy, frightened, pattern, pixels):
    for level in levels:
        game = empty_stage(level)
        blinky = put_ghost(game, BLINKY, centre(1, 29), RIGHT)
        game.elroy, blinky.frightened = elroy, frightened
        assert steps_in_32_ticks(game, blinky) == (pattern, pixels)


def test_only_blinky_speeds_up_as_elroy():
    game = empty_stage()
    game.elroy = ELROY_2
    assert steps_in_32_ticks(game, put_ghost(game, PINKY, centre(1, 29), RIGHT)) == (0x2AAA5555, 15)


def test_only_the_pattern_in_use_rotates():
    game = start()
    before = game.ghosts["patterns"].copy()
    move_ghosts(game)
    assert np.argwhere(game.ghosts["patterns"] != before).tolist() == [[BLINKY, 0]]


@pytest.mark.parametrize(
    ("level", "row", "frightened", "speed"),
    [
        (1, 8, False, (0x22222222, 8)),
        (1, 17, True, (0x22222222, 8)),
        (2, 8, False, (0x24489122, 9)),
        (3, 1, False, (0x24489122, 9)),
        (3, 23, True, (0x24489122, 9)),
        (4, 1, False, (0x6AAAD555, 17)),
        (5, 23, False, (0x5AD6B5AD, 19)),
    ],
)
def test_slow_zones_come_before_fright_and_end_with_level_3(level, row, frightened, speed):
    game = empty_stage(level)
    ghost = put_ghost(game, PINKY, (23, row * 8 + 4), LEFT)
    ghost.frightened = frightened
    assert steps_in_32_ticks(game, ghost) == speed


def test_hidden_columns_are_not_slow():
    game = empty_stage()
    assert steps_in_32_ticks(game, put_ghost(game, PINKY, (-1, 68), LEFT)) == (0x2AAA5555, 15)


@pytest.mark.parametrize(
    ("facing", "pinky", "inky"),
    [
        (RIGHT, (10, 23), (13, 42)),
        (DOWN, (6, 27), (9, 46)),
        (LEFT, (2, 23), (5, 42)),
        (UP, (2, 19), (5, 38)),  # the overflow: up counts as up and left
    ],
)
def test_chase_targets(facing, pinky, inky):
    game = chase()
    put_player(game, centre(6, 23), facing)
    put_ghost(game, BLINKY, centre(2, 4), RIGHT).next_node = game.maze.node[4, 3]
    assert [target_of(game, who) for who in (BLINKY, PINKY, INKY)] == [(6, 23), pinky, inky]


@pytest.mark.parametrize(("column", "target"), [(9, (1, 29)), (8, (0, 31))])
def test_sue_gives_up_within_eight_tiles(column, target):
    game = chase()
    put_player(game, centre(1, 29), LEFT)
    put_ghost(game, SUE, centre(column + 1, 29), LEFT).next_node = game.maze.node[29, column]
    assert target_of(game, SUE) == target


@pytest.mark.parametrize(("maze", "last_corner"), [(1, (0, 31)), (2, (0, 31)), (3, (14, 31)), (4, (0, 31))])
def test_scatter_targets(maze, last_corner):
    game = empty_stage(FIRST_LEVEL_OF_MAZE[maze])
    assert (target_of(game, INKY), target_of(game, SUE)) == ((27, 31), (0, 31))
    expected = dict.fromkeys([(25, -4), (2, -4), (27, 31), last_corner], 500)
    for who in (BLINKY, PINKY):
        assert Counter(target_of(game, who) for _ in range(2000)) == pytest.approx(expected, rel=0.15)


def test_elroy_chases_even_in_scatter():
    game = empty_stage()
    game.elroy = ELROY_1
    assert target_of(game, BLINKY) == (13, 23)


@pytest.mark.parametrize(
    ("facing", "her_tile", "plan"),
    [
        (RIGHT, (3, 4), UP),
        (LEFT, (3, 4), UP),
        (DOWN, (3, 4), LEFT),
        (RIGHT, (4, 5), DOWN),
        (RIGHT, (9, 4), RIGHT),
        (RIGHT, (0, 5), DOWN),  # not left, where it comes from
    ],
)
def test_the_nearest_exit_wins_and_ties_go_up_left_down_right(facing, her_tile, plan):
    game = chase()
    crossing = game.maze.node[4, 3]
    game.maze.neighbour[crossing] = crossing  # open on all four sides
    game.player.x, game.player.y = centre(*her_tile)
    assert plan_at(game, put_ghost(game, BLINKY, centre(3, 4), facing), 3, 4) == plan


def test_a_ghost_plans_one_tile_ahead_and_turns_only_on_the_centre():
    game = chase()
    put_player(game, centre(1, 29), LEFT)
    blinky = put_ghost(game, BLINKY, centre(2, 4), RIGHT)
    frames_until(game, lambda: blinky.x == 20)
    assert blinky.plan == DOWN
    put_player(game, centre(26, 4), RIGHT)
    frames_until(game, lambda: blinky.y != 36)
    assert pixel(blinky) == (27, 37)


def test_no_up_turn_is_forbidden():
    game = chase(level=10)
    put_player(game, centre(12, 8), UP)
    assert plan_at(game, put_ghost(game, BLINKY, centre(13, 11), LEFT), 12, 11) == UP


@pytest.mark.parametrize(("column", "facing", "passed"), [(-1, RIGHT, (2, 9)), (28, LEFT, (25, 9))])
def test_out_of_the_third_maze_s_tunnel_a_ghost_cannot_turn_down(column, facing, passed):
    game = chase(level=6)
    put_player(game, centre(1 if facing == RIGHT else 26, 20), DOWN)
    blinky = put_ghost(game, BLINKY, centre(column, 9), facing)
    run(game, 20)
    assert tile(blinky) == passed


def test_a_reversal_waits_for_the_next_centre():
    game = chase()
    blinky = put_ghost(game, BLINKY, (80, 236), RIGHT)
    blinky.must_reverse = True
    frames_until(game, lambda: blinky.heading == LEFT)
    assert (pixel(blinky), blinky.must_reverse) == ((82, 236), False)


@pytest.mark.parametrize(
    ("facing", "wall", "shares"),
    [
        (RIGHT, None, {RIGHT: 25, DOWN: 29, UP: 30 + 16}),
        (LEFT, None, {DOWN: 25 + 29, LEFT: 30, UP: 16}),
        (DOWN, LEFT, {RIGHT: 30 + 16 + 25, DOWN: 29}),
    ],
)
def test_frightened_turns_are_drawn_and_then_passed_on_clockwise(facing, wall, shares):
    game = empty_stage()
    crossing = game.maze.node[4, 3]
    game.maze.neighbour[crossing] = [NO_NODE if way == wall else crossing for way in range(4)]
    ghost = put_ghost(game, INKY, centre(3, 4), facing)
    ghost.frightened = True
    plans = Counter(plan_at(game, ghost, 3, 4) for _ in range(5000))
    assert {way: count / 50 for way, count in plans.items()} == pytest.approx(shares, abs=2)


def test_eyes_aim_at_the_door_at_two_pixels_a_frame_even_in_a_slow_zone():
    game = empty_stage()
    eyes = put_ghost(game, SUE, (20, 68), LEFT, RETURNING)
    run(game, 8)
    assert (eyes.x, target_of(game, SUE)) == (4, (13, 11))


def test_eyes_obey_a_reversal():
    game = empty_stage()
    eyes = put_ghost(game, SUE, (81, 236), RIGHT, RETURNING)
    eyes.must_reverse = True
    run(game, 3)
    assert eyes.x == 79


@pytest.mark.parametrize("level", FIRST_LEVEL_OF_MAZE.values())
def test_eyes_find_the_door_from_every_junction(level):
    game = empty_stage(level)
    maze, eyes = game.maze, game.ghosts[PINKY]
    for node in np.flatnonzero((maze.neighbour != NO_NODE).sum(axis=1) > 2):
        for facing in np.flatnonzero(maze.neighbour[node] != NO_NODE):
            put_ghost(game, PINKY, centre(int(maze.column[node]), int(maze.row[node])), facing, RETURNING)
            frames_until(game, lambda: eyes["activity"] == ENTERING, limit=400)
            assert pixel(eyes) in [(111, 92), (111, 93)]
