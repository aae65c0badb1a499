"""Frames of play a second on one core, beside ale-py. Further programs to time may be given as arguments."""

import sys
from functools import partial

from numba import njit

from benchmarks.harness import ale_frame_rate, pin_to_one_core, rate_of, report
from emulator.chance import CHANCE, draw_below, seed_chance
from emulator.records import blank
from farm.experiment.programs import problem_for
from farm.storage.programs import open_program
from gp.evolution.evaluate import play_trial
from gp.interpreters.compiled.cache import specialised
from gp.problem import Trial
from gp.problems.mspacman.machines.builtin import STATES, play_builtin
from gp.problems.mspacman.machines.machine import settings_record
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.perception.tracking import SIGHT
from gp.problems.mspacman.replay.game import PERSON
from gp.replay import WHOLE_GAME

GAMES_A_CALL = 200
PROGRAMS = (
    "examples/astar-sample.sexp",
    "examples/reactive-evolved.sexp",
    "champion-rating",
    "champion-builtin",
)


@njit(forceinline=True)
def see_nothing(state, sight):
    state.shows_play = True


@njit(forceinline=True)
def at_random(decide, arguments):
    return draw_below(arguments[0], 4)


def rate_with_no_agent():
    """The stick moves on every frame. Pauses are run, and not counted."""
    loop = njit(specialised(play_builtin, "no_agent", see=see_nothing, call_for_int=at_random))

    @njit
    def play(state, sight, hand, batch):
        frames = 0
        seed_chance(hand, batch)
        for number in range(GAMES_A_CALL):
            loop(hand, state, sight, WHOLE_GAME, batch * GAMES_A_CALL + number)
            frames += state.game.frames
        return frames

    state = blank(STATES["state"])
    state.settings = settings_record(MsPacmanOptions(), PERSON)
    return rate_of(partial(play, state, blank(SIGHT), blank(CHANCE)))


def program_rate(name):
    saved = open_program(name)
    problem = problem_for([saved], {}).load()
    tree = saved.tree(problem.language)
    return rate_of(lambda seed: play_trial(problem, Trial((tree,), seed))[0].counters["frames"])


def main():
    pin_to_one_core()
    peer = ale_frame_rate()
    report("ale-py, no agent", f"{peer:,.0f} frames/s")
    rates = {"no agent": rate_with_no_agent()}
    for name in [*PROGRAMS, *sys.argv[1:]]:
        rates[name] = program_rate(name)
    for name, rate in rates.items():
        report(f"builtin, {name}", f"{rate:,.0f} frames/s, {rate / peer:,.0f}x")


if __name__ == "__main__":
    main()
