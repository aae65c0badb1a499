from collections import Counter
from itertools import groupby, product

import pytest

from emulator.mspacman.builtin import in_play
from emulator.mspacman.builtin.fruit import catch_fruit, remove_fruit, run_fruit
from emulator.mspacman.builtin.state import LAP, NO_FRUIT, WAY_IN, WAY_OUT
from emulator.mspacman.maze import DOWN, LEFT, NO_NODE, RIGHT, UP, node_at
from tests.emulator.mspacman.builtin.scenes import (
    FIRST_LEVEL_OF_MAZE,
    LETTERS,
    centre,
    die,
    empty_stage,
    frames_until,
    pixel,
    put_player,
    run,
)

# By maze: the entry tile, a way in, and a way out.
ROUTES = {
    1: [
        ((28, 17), "L4 D3 L9 U3", "L1 D3 R9 U3 R4"),
        ((-1, 17), "R4 D6 R15 U3 L3 U3", "L4 D3 L9 U3 L4"),
        ((-1, 8), "R4 U4 R3 D4 R3 D3 R9 D6 L3", "L7 U6 L6 U3 L4"),
        ((28, 8), "L4 D9 L3 U3 L3 D3 L3", "L1 D3 R9 U12 R4"),
    ],
    2: [
        ((28, 23), "L4 U3 L8 U3 L1", "D3 R8 D3 R4"),
        ((-1, 23), "R4 U3 R8 D3 R5 U6 L1", "D6 L5 U3 L8 D3 L4"),
        ((-1, 1), "R7 D3 R3 D7 R9 D6 L3", "L7 U13 L3 U3 L7"),
        ((28, 1), "L7 D3 L3 D13 L3", "D3 R5 U10 R5 U6 L5 U3 R7"),
    ],
    3: [
        ((28, 9), "L5 D2 L5 D6 L3", "L1 D3 R3 D3 R3 U3 R5 U11 R2"),
        ((-1, 9), "R5 D2 R14 D6 L3", "L4 D3 L3 D3 L3 U3 L5 U11 L2"),
        ((-1, 9), "R5 D2 R14 D6 L3", "L4 D3 L3 D3 L3 U3 L5 U11 L2"),
        ((28, 9), "L2 D5 L3 D3 L8", "L1 D3 R3 D3 R3 U6 L3 U6 R5 U2 R5"),
    ],
    4: [
        ((28, 16), "L4 D2 L3 D2 L6 U3", "L1 D3 R6 U2 R3 U2 R4"),
        ((-1, 16), "R4 D2 R3 D2 R6 D3 R3 U6", "L4 D3 L6 U2 L3 U2 L4"),
        ((-1, 13), "R4 U5 R3 U3 R3 D3 R3 D3 R6 D6 L3", "L7 U3 L3 U3 L3 D2 L4"),
        ((28, 13), "L4 U2 L3 D3 L3 D3 L3", "L1 D3 R6 U9 R3 D2 R4"),
    ],
}

BOUNCES = {
    RIGHT: ("0 1 1 2 2 3 3 4 4 5 5 6 6 7 8 8", "0 -1 -1 -1 -1 -2 -2 -2 -2 -2 -2 -2 -2 -1 0 0"),
    LEFT: ("0 0 -1 -1 -2 -2 -3 -3 -4 -4 -5 -5 -6 -6 -7 -8", "0 0 -1 -1 -1 -1 -2 -2 -2 -2 -2 -2 -2 -2 -1 0"),
    UP: (" ".join("0" * 16), "-1 -2 -3 -4 -5 -6 -7 -8 -9 -9 -10 -10 -10 -9 -9 -8"),
    DOWN: (" ".join("0" * 16), "0 1 2 3 4 5 6 7 8 9 10 11 10 9 9 8"),
}


def send_fruit(game):
    remove_fruit(game.fruit)
    game.pills_eaten, game.fruit.last_entry = 64, 0
    run_fruit(game)
    return game.fruit


def follow_fruit(game):
    """Return each leg of a new fruit's walk as a list of (x, y, heading), one a frame."""
    fruit, legs = send_fruit(game), {WAY_IN: [], LAP: [], WAY_OUT: []}
    while fruit["leg"] != NO_FRUIT:
        legs[fruit["leg"]].append((fruit["x"], fruit["y"], fruit["facing"]))
        run_fruit(game)
    return legs.values()


def moves(leg):
    """Spell a leg as the tables do. It only comes out whole with one idle frame, then 16 frames a tile."""
    runs = groupby(heading for _, _, heading in leg[1:])
    return " ".join(f"{LETTERS[heading]}{len(list(frames)) / 16:g}" for heading, frames in runs)


@pytest.mark.parametrize("maze", ROUTES)
def test_every_way_in_meets_every_way_out(maze):
    game = empty_stage(FIRST_LEVEL_OF_MAZE[maze])
    walks, pixels = set(), set()
    for _ in range(90):
        way_in, lap, way_out = follow_fruit(game)
        assert (lap[0][:2], moves(lap), way_out[0][:2]) == (centre(15, 17), "L6 U6 R9 D6 L2", centre(16, 17))
        assert way_out[-1][0] >> 3 in (-1, 28)
        walks.add((way_in[0][:2], moves(way_in), moves(way_out)))
        pixels |= {frame[:2] for frame in way_in + lap + way_out}
    pairs = product(ROUTES[maze], repeat=2)
    assert walks == {(centre(*entry), way_in, way_out) for (entry, way_in, _), (_, _, way_out) in pairs}
    assert all(node_at(game.maze, x, y) != NO_NODE for x, y in pixels)


def test_the_bounce():
    _, lap, _ = follow_fruit(empty_stage())
    for first in range(1, len(lap), 16):
        start_x, start_y, _ = lap[first - 1]
        xs, ys, headings = zip(*lap[first : first + 16], strict=True)
        offsets = " ".join(str(x - start_x) for x in xs), " ".join(str(y - start_y) for y in ys)
        assert offsets == BOUNCES[headings[0]]


def test_fruit_comes_once_each_at_64_and_176_pills():
    game = empty_stage()
    entries = []
    for game.pills_eaten in range(224):
        for _ in range(2):
            run_fruit(game)
            if game.fruit.leg != NO_FRUIT:
                entries.append(game.pills_eaten)
                remove_fruit(game.fruit)
    assert entries == [64, 176]


def test_the_second_fruit_is_lost_if_the_first_is_still_there():
    game = empty_stage()
    fruit = send_fruit(game)
    run(game, 20)
    for game.pills_eaten in (176, 177):
        run(game, 1)
    assert fruit.leg_frames == 22
    frames_until(game, lambda: fruit.leg == NO_FRUIT)
    run(game, 1)
    assert fruit.leg == NO_FRUIT


def test_a_death_removes_the_fruit_for_good():
    game = empty_stage()
    send_fruit(game)
    die(game)
    run(game, 1)
    assert (game.pills_eaten, game.fruit.leg) == (64, NO_FRUIT)


@pytest.mark.parametrize(
    ("level", "points"), list(enumerate([100, 200, 500, 700, 1000, 2000, 5000], start=1))
)
def test_catching_scores_without_a_pause_and_shows_the_points_for_two_seconds(level, points):
    game = empty_stage(level)
    fruit = send_fruit(game)
    frames_until(game, lambda: fruit.leg == LAP)
    put_player(game, centre(12, 17), RIGHT)
    frames_until(game, lambda: game.score > 0, limit=30)
    assert (game.score, fruit.leg, in_play(game)) == (points, NO_FRUIT, True)
    assert 1 + frames_until(game, lambda: fruit.points_frames == 0) == 120


def test_from_level_8_the_kind_is_drawn():
    game = empty_stage(level=8)
    kinds = Counter(send_fruit(game).kind for _ in range(16_000))
    assert [kinds[kind] / 500 for kind in range(7)] == pytest.approx([5, 5, 5, 5, 4, 4, 4], abs=0.3)


def test_the_catch_box():
    game = empty_stage()
    caught = set()
    for to_right, above in product(range(-6, 7), repeat=2):
        fruit = send_fruit(game)
        fruit.x, fruit.y = game.player.x + to_right, game.player.y - above
        catch_fruit(game)
        if fruit.leg == NO_FRUIT:
            caught.add((to_right, above))
    assert caught == set(product(range(-3, 3), repeat=2))


def test_standing_still_catches_nothing():
    game = empty_stage()
    put_player(game, centre(9, 11), LEFT)
    game.maze.neighbour[game.player.node, LEFT] = NO_NODE
    fruit = send_fruit(game)
    frames_until(game, lambda: pixel(fruit) == pixel(game.player))
    frames_until(game, lambda: fruit.leg == NO_FRUIT)
    assert game.score == 0
