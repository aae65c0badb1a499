"""The look-ahead has its own table of the ghosts' turns, for speed. It must turn them as the game does."""

from random import Random

import pytest

from emulator.mspacman.builtin import GAME, new_game
from emulator.mspacman.builtin.planning import plan_turns
from emulator.mspacman.maze import NO_NODE, TILE, reverse
from emulator.mspacman.mazes import MAZES
from emulator.mspacman.observation import BLINKY, GHOSTS
from emulator.records import blank
from gp.problems.mspacman.perception.maze_tables import MAZE_TABLES, build_tables
from gp.problems.mspacman.rating.lookahead import _ghost_exit
from gp.problems.mspacman.rating.threats import THREATS

PLACES = 12  # of her and Blinky, for each way into each junction


@pytest.mark.parametrize("maze_number", range(len(MAZES)))
@pytest.mark.parametrize("who", range(GHOSTS))
def test_a_chasing_ghost_turns_as_in_the_game(who, maze_number):
    game, tables, threats, rng = blank(GAME), blank(MAZE_TABLES), blank(THREATS), Random(who)
    new_game(game, 1)
    game.maze, game.scatter, threats.own_targets = MAZES[maze_number], False, True
    maze, ghost = game.maze, game.ghosts[who]
    build_tables(tables, maze)
    nodes, exits = range(maze["nodes"]), maze["neighbour"] != NO_NODE
    ways_in = [
        (node, way)
        for node in nodes
        for way in range(4)
        if exits[node, reverse(way)] and exits[node].sum() > 2
    ]
    assert len(ways_in) > 60
    for node, heading in ways_in * PLACES:
        her, facing, blinky = rng.choice(nodes), rng.randrange(4), rng.choice(nodes)
        game.player["x"], game.player["y"] = TILE * maze["column"][her], TILE * maze["row"][her]
        game.player["facing"], game.ghosts[BLINKY]["next_node"] = facing, blinky
        ghost["next_node"], ghost["facing"], ghost["needs_plan"] = node, heading, True
        plan_turns(game)
        assert _ghost_exit(tables, threats, who, node, heading, her, facing, blinky) == ghost["plan"]
