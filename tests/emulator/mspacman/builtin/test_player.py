import pytest

from emulator.mspacman.builtin.player import move_player
from emulator.mspacman.builtin.state import ENERGISED, PLAIN
from emulator.mspacman.maze import DOWN, LEFT, NO_DIRECTION, PILL, RIGHT, SUPER_PILL, UP
from tests.emulator.mspacman.builtin.scenes import centre, empty_stage, pixel, put_player, run, start

EVERY_TICK = 0xFFFFFFFF


def walk(game, sticks):
    """Return where she is after each tick, given that she steps on every one that she does not lose."""
    game.player.patterns[:] = EVERY_TICK
    path = []
    for game.stick in sticks:
        move_player(game)
        path.append(pixel(game.player))
    return path


@pytest.mark.parametrize(
    ("levels", "gait", "pattern", "pixels"),
    [
        ((1,), PLAIN, 0x55555555, 16),
        ((2, 4), PLAIN, 0x6AD56AD5, 18),
        ((5, 20), PLAIN, 0x6D6D6D6D, 20),
        ((21, 100), PLAIN, 0x6AD56AD5, 18),
        ((1,), ENERGISED, 0x6AD56AD5, 18),
        ((2, 4), ENERGISED, 0x5AD6B5AD, 19),
        ((5, 20), ENERGISED, 0x6D6D6D6D, 20),
    ],
)
def test_speed_patterns(levels, gait, pattern, pixels):
    for level in levels:
        game = empty_stage(level)
        game.fright_ticks = 100 if gait == ENERGISED else 0
        put_player(game, centre(1, 29), RIGHT)
        other = game.player.patterns[1 - gait]
        steps = ""
        for _ in range(32):
            x = game.player.x
            move_player(game)
            steps += str(game.player.x - x)
            assert game.player.patterns[1 - gait] == other
        assert (int(steps, 2), steps.count("1")) == (pattern, pixels)


def test_she_starts_moving_left_at_two_ticks_a_frame():
    game = empty_stage()
    assert pixel(game.player) == (111, 188)
    run(game, 16)
    assert pixel(game.player) == (95, 188)


def test_a_wall_stops_her_on_the_centre_of_the_tile():
    game = empty_stage()
    run(game, 200)
    assert pixel(game.player) == centre(1, 23)


def test_she_reverses_anywhere():
    assert walk(empty_stage(), [LEFT, RIGHT, RIGHT, LEFT]) == [(110, 188), (111, 188), (112, 188), (111, 188)]


@pytest.mark.parametrize("stick", [UP, DOWN, NO_DIRECTION, 4, -7])
def test_she_carries_on_unless_the_stick_points_along_a_path(stick):
    assert walk(empty_stage(), [stick] * 2) == [(110, 188), (109, 188)]


def test_the_stick_is_not_remembered():
    assert walk(empty_stage(), [DOWN] * 4 + [NO_DIRECTION] * 20)[-1] == (87, 188)


@pytest.mark.parametrize(
    ("x", "path"),
    [
        (103, [(102, 189), (101, 190), (100, 191), (99, 192), (99, 193)]),
        (99, [(99, 189), (99, 190), (99, 191), (99, 192), (99, 193)]),
        (96, [(97, 189), (98, 190), (99, 191), (99, 192), (99, 193)]),
    ],
    ids=["early", "on the centre", "late"],
)
def test_cornering_downwards(x, path):
    game = empty_stage()
    put_player(game, (x, 188), LEFT)
    assert walk(game, [DOWN] * 5) == path


def test_cornering_sideways():
    game = empty_stage()
    put_player(game, (99, 191), UP)
    assert walk(game, [RIGHT] * 4) == [(100, 190), (101, 189), (102, 188), (103, 188)]


@pytest.mark.parametrize(("pill", "points", "lost_ticks"), [(PILL, 10, 2), (SUPER_PILL, 50, 7)])
def test_eating_scores_and_costs_ticks(pill, points, lost_ticks):
    game = start()
    game.pills[game.maze.node[23, 12]] = pill
    put_player(game, (104, 188), LEFT)
    assert walk(game, [LEFT] * (lost_ticks + 2)) == [(103, 188)] * (lost_ticks + 1) + [(102, 188)]
    assert (game.score, game.pills_left, game.pills_eaten) == (points, 223, 1)


def test_her_pattern_rests_while_she_eats():
    game = empty_stage()
    game.player.ticks_to_lose = 1
    move_player(game)
    assert game.player.patterns[PLAIN] == 0x55555555


def test_tunnels_wrap_after_two_hidden_columns_and_ignore_up_and_down():
    game = empty_stage()
    put_player(game, (7, 68), LEFT)
    path = walk(game, [UP, DOWN] * 20)
    assert path == [(x, 68) for x in [*range(6, -17, -1), *range(239, 222, -1)]]
    assert walk(game, [RIGHT] * 17)[-2:] == [(239, 68), (-16, 68)]


def test_a_slow_zone_does_not_slow_her():
    game = empty_stage()
    put_player(game, (20, 68), LEFT)
    run(game, 16)
    assert game.player.x == 4


def test_a_step_from_the_edge_column_eats_nothing():
    game = start(level=6)
    put_player(game, (7, 76), RIGHT)
    assert (walk(game, [RIGHT]), game.score) == ([(8, 76)], 0)
    assert (walk(game, [RIGHT]), game.score) == ([(9, 76)], 10)
