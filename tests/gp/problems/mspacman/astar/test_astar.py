import heapq
from random import Random

import pytest

from emulator.mspacman.maze import LEFT, NO_NODE, PILL, RIGHT, SUPER_PILL
from emulator.mspacman.observation import BLUE
from gp import sexp
from gp.errors import UserError
from gp.problems.mspacman.astar.language import AGENT, LANGUAGE
from tests.gp.languages import random_trees
from tests.gp.problems.mspacman.scenes import MAZE, decide, place, scene

NOTHING = "(adjust-point get-sue 0)"
HER = (13, 29, LEFT)
TWO_PILLS = {(10, 29): PILL, (20, 29): PILL}


def node(column, row):
    return MAZE["node"][row, column]


def test_weights_add_and_circles_fade_toward_the_rim():
    text = "(do (adjust-circle get-blinky 32 100) (adjust-point get-blinky 5) (adjust-point get-blinky 2))"
    _, memory = decide(AGENT, text, scene(HER, (20, 4)))
    assert [memory.weights[node(column, 4)] for column in range(20, 26)] == [107, 75, 50, 25, 0, 0]


def test_a_negative_weight_is_refused():
    with pytest.raises(UserError, match="column 25: Weight must be at least 0"):
        sexp.read("(adjust-point get-pinky -1)", LANGUAGE)


@pytest.mark.parametrize(
    ("getter", "tile"),
    [
        ("get-mspacman", (13, 29)),
        ("get-blinky", (3, 4)),
        ("get-pinky", (4, 4)),
        ("get-inky", (5, 4)),
        ("get-sue", (6, 4)),
        ("get-fruit", (9, 11)),
        ("(get-superpill 2)", (1, 27)),
        ("(get-pill 1)", (2, 1)),
        ("(get-pill 255)", None),
    ],
)
def test_getters(getter, tile):
    observation = scene(HER, (3, 4), (4, 4), (5, 4), (6, 4))
    place(observation.fruit, 9, 11)
    _, memory = decide(AGENT, f"(adjust-point {getter} 1)", observation)
    assert list(memory.weights.nonzero()[0]) == ([node(*tile)] if tile else [])


def test_she_goes_for_the_lightest_thing_and_the_nearest_of_equals():
    assert decide(AGENT, NOTHING, scene(HER, pills=TWO_PILLS))[0] == LEFT
    assert decide(AGENT, "(adjust-point (get-pill 0) 1)", scene(HER, pills=TWO_PILLS))[0] == RIGHT
    assert decide(AGENT, NOTHING, scene(HER, (15, 29, LEFT, BLUE), pills=TWO_PILLS))[0] == RIGHT


def test_she_goes_round_a_weight():
    observation = scene(HER, (11, 29), pills={(1, 27): SUPER_PILL})
    assert decide(AGENT, NOTHING, observation)[0] == LEFT
    assert decide(AGENT, "(adjust-point get-blinky 1000)", observation)[0] == RIGHT


def cheapest(weights, start, goal):
    """Dijkstra, tile by tile: the cost from entering `start` to entering `goal`."""
    frontier, settled = [(1 + weights[start], start)], set()
    while True:
        cost, at = heapq.heappop(frontier)
        if at == goal:
            return cost
        if at not in settled:
            settled.add(at)
            for beyond in MAZE["neighbour"][at]:
                if beyond != NO_NODE:
                    heapq.heappush(frontier, (cost + 1 + weights[beyond], beyond))


def test_the_first_step_is_on_a_cheapest_way():
    rng = Random(1)
    tiles = list(zip(MAZE["column"], MAZE["row"], strict=True))[: MAZE["nodes"]]
    for tree in random_trees(150, LANGUAGE):
        her, pill, *ghosts = rng.sample(tiles, 6)
        move, memory = decide(AGENT, sexp.write(tree), scene(her, *ghosts, pills={pill: PILL}))
        ways = MAZE["neighbour"][node(*her)]
        costs = [cheapest(memory.weights, way, node(*pill)) for way in ways if way != NO_NODE]
        assert cheapest(memory.weights, ways[move], node(*pill)) == pytest.approx(min(costs), rel=1e-12)
