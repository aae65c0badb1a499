import pytest

from emulator.mspacman.maze import DOWN, LEFT, PILL, RIGHT, SUPER_PILL, UP
from emulator.mspacman.observation import BLUE, EYES, NORMAL
from gp.problems.mspacman.rating.language import AGENT
from gp.problems.mspacman.rating.memory import UNKNOWN, face
from tests.gp.problems.mspacman.scenes import decide, loaded, place, scene

BOTTOM_ROW = (13, 29, LEFT)  # a corridor whose nearest junctions are four and five tiles off
GONE = (1, 1, LEFT, EYES)  # for Blinky, who speeds up when few pills are left


def read_input(name, observation, direction, frames=0):
    """`frames` pass after the observation."""
    _, memory = decide(AGENT, "0", observation)
    memory.sight["frame"] += frames
    face(memory, direction)
    return loaded(AGENT, name, AGENT.compiled.interpreter)(memory)


@pytest.mark.parametrize(
    ("name", "ghosts", "left", "right"),
    [
        ("pill-distance", [], 4, 6),
        ("safe-pill-distance", [(7, 29, RIGHT)], 50, 50),
        ("super-pill-distance", [], 13, 15),
        ("is-reversal", [], 0, 1),
        ("prey-distance", [(17, 29, RIGHT, BLUE)], 5, 3),
        ("prey-distance", [(17, 29, RIGHT, EYES)], 50, 50),
        ("ghost-spread", [(17, 29, RIGHT)], (5 + 150) / 4, (3 + 150) / 4),
        ("safe-tiles", [(7, 29, RIGHT)], 2, 48),
        ("safe-tiles", [(10, 29, LEFT)], 2, 48),
        ("safe-tiles", [(4, 29, RIGHT, EYES)], 48, 48),
        ("survival", [(7, 29, RIGHT)], 2, 24),
        ("survival", [], 24, 24),
        ("safe-depth", [GONE, (7, 29, RIGHT), (21, 29, LEFT)], 2, 3),
        # A ghost takes 68 to her 64 for a tile, and has five of this one's eight pixels to go.
        ("ghost-arrival", [GONE, (7, 29, RIGHT)], (42 + 4 * 68) / 64, (42 + 6 * 68) / 64),
        ("ghost-arrival", [], 50, 50),
        ("prey-pull", [(17, 29, RIGHT, BLUE)], -1, 1),
        ("prey-pull", [(17, 29, RIGHT)], 0, 0),
        ("fruit-pull", [], 0, 0),
        ("fright-seconds", [], 6, 6),
        ("pills-left", [], 0.2, 0.2),
    ],
)
def test_inputs(name, ghosts, left, right):
    observation = scene(BOTTOM_ROW, *ghosts, pills={(8, 29): PILL, (1, 27): SUPER_PILL})
    assert [read_input(name, observation, way) for way in (LEFT, RIGHT)] == [left, right]


@pytest.mark.parametrize(
    ("name", "left", "right"),
    [
        ("is-pill", 1, 0),
        ("is-super-pill", 0, 1),
        ("safe-pill-distance", 1, 50),
        ("safe-super-pill-distance", 50, 1),
    ],
)
def test_inputs_between_two_kinds_of_pill(name, left, right):
    ghosts = GONE, (7, 29, RIGHT), (20, 29, LEFT)
    observation = scene(BOTTOM_ROW, *ghosts, pills={(12, 29): PILL, (14, 29): SUPER_PILL})
    assert [read_input(name, observation, way) for way in (LEFT, RIGHT)] == [left, right]


@pytest.mark.parametrize(
    ("name", "look", "wanted"),
    [("idle-seconds", NORMAL, 1.5), ("blue-seconds", BLUE, 4.5), ("blue-seconds", NORMAL, 0)],
)
def test_inputs_that_count_seconds(name, look, wanted):
    found = read_input(name, scene(BOTTOM_ROW, (17, 29, RIGHT, look)), LEFT, frames=90)
    assert found == pytest.approx(wanted, abs=1.01 / 60)


def test_fruit_pulls_by_its_points():
    observation = scene(BOTTOM_ROW)
    place(observation.fruit, 17, 29)
    observation.fruit_points = 700
    assert [read_input("fruit-pull", observation, way) for way in (LEFT, RIGHT)] == [-0.7, 0.7]


def test_fruit_distance_follows_the_tunnel():
    observation = scene((2, 8, LEFT))
    place(observation.fruit, 26, 8)
    assert read_input("fruit-distance", observation, LEFT) == 7


def test_a_super_pill_is_wasted_on_far_ghosts():
    def waste(*ghosts):
        return read_input("super-pill-waste", scene((1, 28, UP), *ghosts), UP)

    assert waste((26, 1)) == 40
    assert waste((3, 29), (5, 29), (26, 1)) == 20


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("1", LEFT),
        ("is-reversal", RIGHT),
        ("(- 0 pill-distance)", DOWN),
        ("(- (* 1e300 (* 1e300 (- 1 is-reversal))) (* 1e300 (* 1e300 (- 1 is-reversal))))", RIGHT),
    ],
)
def test_she_takes_the_best_open_direction(text, move):
    assert decide(AGENT, text, scene((6, 23, LEFT), pills={(6, 26): PILL}))[0] == move


def test_an_input_is_computed_only_when_read():
    _, memory = decide(AGENT, "(if (< 2 1) (+ survival safe-tiles) pill-distance)", scene(BOTTOM_ROW))
    assert (memory.survival, memory.safe_area.tiles, memory.knows_threats) == (UNKNOWN, UNKNOWN, False)
    assert memory.pill_distance == 0
