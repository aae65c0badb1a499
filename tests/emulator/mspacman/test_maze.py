import numpy as np
import pytest
from numba import njit

from emulator.mspacman.maze import (
    DOWN,
    LEFT,
    MAZE,
    NO_NODE,
    PILL,
    RIGHT,
    SUPER_PILL,
    UP,
    node_at,
    reverse,
)
from emulator.mspacman.mazes import MAZES, PLANS, maze_of_level
from emulator.records import blank, copy_record

copy_in_a_kernel = njit(lambda target, source: copy_record(target, source))
each_maze = pytest.mark.parametrize("maze", MAZES, ids=["1", "2", "3", "4"])


def tiles(maze, nodes):
    return {(maze.column[node], maze.row[node]) for node in nodes}


@pytest.mark.parametrize(
    ("index", "pills", "tunnel_rows", "super_rows"),
    [
        (0, 220, (8, 17), (2, 27)),
        (1, 240, (1, 23), (4, 26)),
        (2, 238, (9,), (3, 23)),
        (3, 234, (13, 16), (3, 27)),
    ],
)
def test_pills_and_tunnels(index, pills, tunnel_rows, super_rows):
    maze = MAZES[index]
    assert np.count_nonzero(maze.pills == PILL) == pills
    super_pills = tiles(maze, np.flatnonzero(maze.pills == SUPER_PILL))
    assert super_pills == {(column, row) for column in (1, 26) for row in super_rows}
    hidden = {tile for tile in tiles(maze, range(maze.nodes)) if not 0 <= tile[0] < 28}
    assert hidden == {(column, row) for column in (-2, -1, 28, 29) for row in tunnel_rows}
    for row in tunnel_rows:
        assert maze.neighbour[maze.node[row, -2], LEFT] == maze.node[row, 29]


@pytest.mark.parametrize("plan", PLANS, ids=["1", "2", "3", "4"])
def test_plans_are_28_by_31_and_symmetric(plan):
    assert len(plan) == 31
    assert all(len(line) == 28 and line == line[::-1] for line in plan)


@each_maze
def test_paths_run_both_ways_and_have_no_dead_ends(maze):
    for node in range(maze.nodes):
        exits = [way for way in range(4) if maze.neighbour[node, way] != NO_NODE]
        assert len(exits) >= 2
        assert all(maze.neighbour[maze.neighbour[node, way], reverse(way)] == node for way in exits)


@each_maze
def test_every_tile_can_be_reached(maze):
    reached, frontier = set(), {maze.door}
    while frontier:
        reached |= frontier
        frontier = {beyond for node in frontier for beyond in maze.neighbour[node]} - reached - {NO_NODE}
    assert reached == set(range(maze.nodes))


@each_maze
def test_the_door_is_a_wall_below_tile_13_11(maze):
    assert tiles(maze, [maze.door]) == {(13, 11)}
    assert maze.neighbour[maze.door, DOWN] == NO_NODE


def test_node_at_finds_the_tile_under_a_pixel():
    maze = MAZES[0]
    for x, y, tile in [(111, 188, (13, 23)), (112, 191, (14, 23)), (-16, 68, (-2, 8)), (239, 68, (29, 8))]:
        assert tiles(maze, [node_at(maze, x, y)]) == {tile}
    assert node_at(maze, 0, 0) == node_at(maze, 111, 116) == NO_NODE


def test_direction_codes():
    assert (RIGHT, DOWN, LEFT, UP) == (0, 1, 2, 3)
    assert [reverse(way) for way in range(4)] == [LEFT, UP, RIGHT, DOWN]


def test_keys_tell_the_mazes_apart_and_are_never_zero():
    assert len({maze.key for maze in MAZES} - {0}) == 4


def test_order_of_mazes():
    assert "".join(str(maze_of_level(level) + 1) for level in range(1, 30)) == "11222" + "33334444" * 3


@each_maze
def test_a_copy_leaves_out_no_field(maze):
    copy = blank(MAZE)
    copy_in_a_kernel(copy, maze)
    assert copy == maze
