"""A game that can be changed."""

import pytest

import gp
from emulator.gym import settings as gym
from gp.errors import UserError
from gp.problems.mspacman.options import FITNESSES, MsPacmanOptions
from tests.gp.problems.mspacman.games import GREEDY, frames, play

STILL = {"text": "(move-left)", "language": "reactive"}


def test_a_game_begins_and_ends_where_it_is_told_to():
    levels = [int(game["level"]) for game, _ in frames(start_level=21, max_levels=2)]
    assert (levels[0], levels[-1]) == (21, 22)
    counters = play(start_level=21, max_levels=2).counters
    assert (counters["levels"], counters["stopped"]) == (2, 0)
    assert play(start_level=132).counters["levels"] == 2


@pytest.mark.parametrize("lives", [1, 3, 5])
def test_a_game_lasts_for_its_lives(lives):
    assert play(**STILL, lives=lives).counters["deaths"] == lives


def test_lag_holds_every_move_back():
    def first_turn(lag):
        return next(int(game["frames"]) for game, _ in frames("pill-approach", lag=lag) if game["stick"] >= 0)

    assert [first_turn(lag) for lag in (0, 2, 9)] == [1, 3, 10]


def test_a_stick_that_always_sticks_never_moves():
    assert play(sticky=1).score == play(**STILL).score == 120


def test_the_counters_add_up_to_the_score():
    game = play(start_level=7, max_levels=1)
    pills, ghosts, fruit = (game.counters[name] for name in ("pills", "ghosts", "fruit"))
    for_ghosts = game.score - 10 * pills - 4 * 40 - 5000 * fruit
    assert pills == 242 and fruit and ghosts and 200 * ghosts <= for_ghosts <= 750 * ghosts


@pytest.mark.parametrize("fitness", FITNESSES[1:])
def test_fitness_is_a_counter(fitness):
    assert play(max_levels=2, fitness=fitness).score == play(max_levels=2).counters[fitness] > 0


def test_costs_are_taken_from_the_fitness():
    plain = play(**STILL)
    assert play(**STILL, life_cost=1000).score == plain.score - 3000
    assert play(**STILL, second_cost=60).score == plain.score - plain.counters["frames"]
    assert play(**STILL, life_cost=1000, max_idle_frames=5).score < -900


def test_a_fitness_of_ones_own(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        "import gp\nproblem = gp.extend('mspacman', fitness=lambda game: game.score - game['ghosts'] / 2)"
    )
    problem = gp.load(path, max_levels=1)
    own, usual = (
        gp.score(GREEDY, problem, games=1),
        gp.score(GREEDY, gp.load("mspacman", max_levels=1), games=1),
    )
    assert own.mean == usual.mean - usual.counters["ghosts"] / 2 < usual.mean
    assert "life_cost" not in problem.defaults["training"]
    with pytest.raises(UserError, match="fitness has no effect beside"):
        gp.load(path, fitness="pills")
    path.write_text(path.read_text().replace("'ghosts'", "'ghost'"))
    with pytest.raises(UserError, match="did you mean 'ghosts'"):
        gp.score(GREEDY, gp.load(path, max_levels=1), games=1)


def test_each_machine_has_its_own_defaults_and_the_title_names_what_differs():
    assert [MsPacmanOptions(machine=name).sticky for name in ("builtin", "atari")] == [0, 0.25]
    assert gp.load("mspacman", lag=2).title == "Ms. Pac-Man on the builtin machine"
    assert gp.load("mspacman", lag=0, lives=1).title == "Ms. Pac-Man on the builtin machine (lag 0, lives 1)"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"machine": "atari", "start_level": 2}, "atari machine cannot honour start-level 2"),
        ({"machine": "arcade", "lives": 5}, "cannot honour lives 5"),
        ({"machine": "arcade", "view": "state"}, "cannot honour view state"),
        ({"machine": "atari", "fitness": "fruit"}, "cannot honour fitness fruit"),
        ({"machine": "atari-model", "view": "screen"}, "cannot honour view screen"),
        ({"language": "rating", "search_width": 4}, "search-width has no effect unless language is planner"),
        ({"lag": 31}, "from 0 to 30"),
    ],
)
def test_what_cannot_be_honoured_is_refused(settings, message):
    with pytest.raises(UserError, match=message):
        gp.load("mspacman", **settings)


def test_gymnasium_has_the_same_limits_and_choices():
    ours = {name: field.metadata for name, field in MsPacmanOptions.__dataclass_fields__.items()}
    assert {name: (ours[name]["least"], ours[name]["most"]) for name in gym.LIMITS} == gym.LIMITS
    assert {name: ours[name]["choices"] for name in gym.CHOICES} == gym.CHOICES
