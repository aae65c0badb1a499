from statistics import fmean

import pytest

import gp
from emulator.mspacman.builtin import GAME, in_play, new_game, observe, step
from emulator.mspacman.builtin.state import PLAYING
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.observation import OBSERVATION
from emulator.records import blank
from farm.storage.programs import open_program
from tests.gp.problems.mspacman.games import GREEDY, frames, play

TIMERS = ("mode_frames", "fright_ticks", "idle_frames", "elroy", "pills_eaten", "level")


def hidden(game):
    """What no screen shows: the timers, and the phase of every speed pattern."""
    patterns = game["ghosts"]["patterns"].tolist(), game["player"]["patterns"].tolist()
    return [game[name] for name in TIMERS], patterns


def share_in_step(**settings):
    return fmean(
        hidden(game) == hidden(machine.memory.shadow["game"])
        for game, machine in frames(**settings)
        if game["phase"] == PLAYING and game["clock"] == machine.memory.shadow["game"]["clock"]
    )


@pytest.mark.parametrize(
    "settings", [{"lag": 0}, {"lag": 4, "start_level": 21}, {"sticky": 0.25}, {"text": "0", "lives": 9}]
)
def test_it_works_out_what_no_screen_shows(settings):
    assert share_in_step(max_levels=2, **settings) > 0.999


@pytest.mark.slow
def test_it_keeps_in_step_from_pictures():
    assert share_in_step(view="screen", start_level=21, max_levels=3) > 0.95


def own_game(problem, seed, level=1):
    """The player is given a fresh copy of each observation, and there is no other way from it to the game."""
    player, game, seen = gp.Program(GREEDY, problem), blank(GAME), blank(OBSERVATION)
    new_game(game, seed, level, 3, level + 1)
    stick = NO_DIRECTION
    while not game.over:
        if in_play(game):
            observe(game, seen)
            stick = player(seen.copy())
        step(game, stick)
    return game


def test_it_cannot_reach_the_true_state():
    assert own_game(gp.load("mspacman"), 5).score == play(seed=5, lag=0, max_levels=2).score
    # Nor does it know what chance will bring: it begins alike whatever the seed, and then guesses wrongly.
    starts = [next(machine for game, machine in frames(seed=seed) if game["frames"]) for seed in (1, 2)]
    assert starts[0].memory.shadow["game"]["chance"] == starts[1].memory.shadow["game"]["chance"]
    assert starts[0].state.game["chance"] != starts[1].state.game["chance"]


def test_it_finds_its_way_into_a_game_that_began_on_another_level():
    assert own_game(gp.load("mspacman"), 1, level=3).level == 5


@pytest.mark.parametrize("lag", [2, 4])
def test_it_makes_up_for_lag_in_rating(lag):
    text = open_program("champion-rating").text
    assert fmean(play(text, seed, language="rating", lag=lag).score for seed in range(8)) > 90_000
