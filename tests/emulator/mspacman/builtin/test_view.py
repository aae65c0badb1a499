import numpy as np
import pytest

from emulator.mspacman.builtin import observe
from emulator.mspacman.builtin.modes import start_fright
from emulator.mspacman.builtin.state import NO_FRUIT, RETURNING
from emulator.mspacman.maze import DOWN, LEFT, RIGHT, UP
from emulator.mspacman.mazes import MAZES
from emulator.mspacman.observation import ABSENT, BLINKY, BLUE, EYES, INKY, NORMAL, OBSERVATION, SUE
from tests.emulator.mspacman.builtin.scenes import (
    centre,
    empty_stage,
    frames_until,
    look_at,
    pixel,
    put_ghost,
    put_player,
    run,
    start,
)


def test_the_first_frame():
    seen = look_at(start())
    assert seen.mspacman.item() == (111, 188, LEFT, NORMAL)
    assert seen.ghosts.tolist() == [
        (111, 92, LEFT, NORMAL),
        (111, 116, DOWN, NORMAL),
        (95, 116, UP, NORMAL),
        (127, 116, UP, NORMAL),
    ]
    assert (seen.fruit.look, seen.fruit_points, seen.pills_left) == (ABSENT, 0, 224)
    assert seen.maze == MAZES[0]
    assert np.array_equal(seen.pills, MAZES[0].pills)


def test_a_reused_observation_equals_a_fresh_one():
    seen = np.frombuffer(bytearray(b"\x55" * OBSERVATION.itemsize), OBSERVATION)[0]
    seen.maze.key, seen.pills_left = 0, 224
    for level in (1, 2, 3, 6):
        game = start(level)
        for _ in range(100):
            observe(game, seen)
            assert seen == look_at(game)
            run(game, 1)
        assert np.count_nonzero(seen.pills) == seen.pills_left < np.count_nonzero(seen.maze.pills)


def test_a_heading_is_the_way_last_moved_and_not_the_plan():
    game = empty_stage()
    blinky = put_ghost(game, BLINKY, centre(2, 1), LEFT)
    frames_until(game, lambda: pixel(blinky) == centre(1, 1))
    assert (blinky.plan, look_at(game).ghosts[BLINKY].heading) == (DOWN, LEFT)


def test_looks():
    game = start()
    start_fright(game)
    game.ghosts[INKY].activity = RETURNING
    game.ghosts[SUE].frightened = False
    assert look_at(game).ghosts["look"].tolist() == [BLUE, BLUE, EYES, NORMAL]


@pytest.mark.parametrize(("x", "way", "last", "first"), [(0, LEFT, -7, 229), (222, RIGHT, 229, -7)])
def test_whoever_is_off_the_screen_stays_where_last_seen(x, way, last, first):
    game = empty_stage()
    put_player(game, (x, 68), way)
    run(game, 6)
    xs = []
    for _ in range(21):
        run(game, 1)
        xs.append(look_at(game).mspacman.x)
    assert xs == [last] * 20 + [first]


def test_a_turn_off_the_screen_is_not_seen():
    game = empty_stage()
    ghost = put_ghost(game, SUE, (-6, 68), LEFT)
    ghost.must_reverse = True
    frames_until(game, lambda: ghost.heading == RIGHT)
    assert look_at(game).ghosts[SUE].item() == (-7, 68, LEFT, NORMAL)


def test_fruit_is_seen_only_on_the_screen():
    game = empty_stage(level=3)
    game.pills_eaten = 64
    run(game, 1)
    fruit, looks = game.fruit, []
    while fruit.leg != NO_FRUIT:
        seen = look_at(game)
        looks.append(seen.fruit.look)
        if 0 <= fruit.x < 224:
            assert (seen.fruit.item(), seen.fruit_points) == ((*pixel(fruit), fruit.facing, NORMAL), 500)
        else:
            assert (seen.fruit.look, seen.fruit_points) == (ABSENT, 0)
        run(game, 1)
    assert (looks[0], looks[20], looks[-1]) == (ABSENT, NORMAL, ABSENT)
