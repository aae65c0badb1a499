import pytest

import gp
from emulator.mspacman.maze import DOWN, LEFT, NO_DIRECTION, PILL, RIGHT, SUPER_PILL, UP
from emulator.mspacman.observation import BLUE
from gp.problems.mspacman.reactive.language import AGENT, LANGUAGE
from tests.gp.languages import random_trees
from tests.gp.problems.mspacman.scenes import decide, loaded, place, scene
from tests.gp.problems.mspacman.test_problem import play, problem_in

FOOD = {(10, 29): PILL, (20, 29): PILL, (1, 27): SUPER_PILL, (26, 2): SUPER_PILL}
GHOSTS = [(17, 29, LEFT), (9, 29, LEFT, BLUE), (21, 29, LEFT, BLUE)]


@pytest.mark.parametrize(("way", "score"), [("left", 120), ("right", 120), ("down", 40)])
def test_holding_one_direction_scores_as_on_the_original(way, score):
    assert {play(problem_in("reactive"), f"(do (move-{way}))", seed).score for seed in range(5)} == {score}


@pytest.mark.parametrize(
    ("text", "stick"),
    [
        ("none", NO_DIRECTION),
        ("(do move-up none)", UP),
        ("(do move-up down)", DOWN),
        ("(msp-direction-to closest-pill)", LEFT),
        ("(msp-direction-to furthest-pill)", RIGHT),
        ("(msp-direction-to closest-superpill)", LEFT),
        ("(msp-direction-to furthest-superpill)", RIGHT),
        ("(msp-direction-to closest-blue)", LEFT),
        ("(msp-direction-to furthest-blue)", RIGHT),
        ("(msp-direction-from blinky)", LEFT),
        ("(msp-direction-to fruit)", NO_DIRECTION),
        ("(if (msp-check-area-rightof mspacman) up down)", UP),
        ("(if (msp-check-area-leftof mspacman) up down)", DOWN),
        ("(if (msp-check-area-leftof blinky) up down)", UP),
        ("(if (or (msp-check-area-above mspacman) (msp-check-area-below mspacman)) up down)", DOWN),
        ("(if (= (msp-relative-distance mspacman blinky) 32) up down)", UP),
        ("(if (= (msp-path-distance mspacman closest-superpill) 112) up down)", UP),
        ("(if (and (= (get-pixel 83 236) 2) (= (get-pixel 0 0) 0) (= (get-pixel 139 236) 7)) up down)", UP),
        ("(if (and (find-colour 3) (= x 211) (= y 20) (= get-pixelxy 3)) up down)", UP),
        ("(do (set-x 7) (if (msp< (rand-int x) 7) up down))", UP),
    ],
)
def test_words(text, stick):
    assert decide(AGENT, text, scene((13, 29, LEFT), *GHOSTS, pills=FOOD))[0] == stick


def sticks(text, columns):
    """Return the stick on each frame, as Blinky stands in one column after another."""
    observation, again = scene((13, 29, LEFT), (columns[0], 29)), loaded(AGENT, text, AGENT.decide)
    first, memory = decide(AGENT, text, observation)
    later = []
    for column in columns[1:]:
        place(observation.ghosts[0], column, 29)
        later.append(again(observation, memory))
    return [first, *later]


def test_closer_remembers_and_a_direction_is_held():
    assert sticks("(if (msp-closer? mspacman blinky) left right)", [20, 19, 19, 20]) == [
        RIGHT,
        LEFT,
        RIGHT,
        RIGHT,
    ]
    assert sticks("(if (msp-closer? mspacman blinky) up none)", [20, 19, 20]) == [NO_DIRECTION, UP, UP]


def test_a_sleeping_program_does_not_run():
    assert sticks("(do msp-sleep (msp-direction-to blinky))", [20, 5, 5, 5, 5, 5]) == [RIGHT] * 5 + [LEFT]


def test_the_first_iterations_words_are_an_optional_set():
    def uses_pixels(**settings):
        return any(
            node.name == "get-pixel" for tree in random_trees(200, LANGUAGE, **settings) for node in tree
        )

    assert uses_pixels(add=["first-iteration"]) and not uses_pixels()


def test_three_games_that_average_120_end_an_individuals_trials():
    settings = {"population": 2, "generations": 1, "games": 5, "race_rounds": 0, "validation_games": 1}
    programs = ["(do (move-left))", "(do (move-down))"]
    games = [
        gp.evolve(problem_in("reactive"), seed_programs=programs, give_up_at=at, **settings).history[0].games
        for at in (None, 120)
    ]
    assert games == [5 + 5 + 1, 3 + 5 + 1]
