"""Whole games, and games a frame at a time."""

import gp
from emulator.records import blank
from gp import sexp
from gp.problem import Trial
from gp.problems.mspacman.machines.builtin import BuiltinMachine
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.planner.language import AGENT

GREEDY = "(+ (* 5 points) pill-approach (* 2 fruit-approach) prey-approach (* -1.5 exposure))"


def play(text=GREEDY, seed=1, **settings):
    problem = gp.load("mspacman", **settings)
    return problem.play(Trial((sexp.read(text, problem.language),), seed))[0]


def frames(text=GREEDY, seed=1, machine_type=BuiltinMachine, **settings):
    """Yield a copy of the true game before each frame, and the machine after it."""
    machine = machine_type(AGENT, MsPacmanOptions(**settings), blank(AGENT.memory))
    advance = AGENT.compiled.bound(sexp.read(text, AGENT.language), machine.advance)
    advance(0, seed)
    while True:
        before = machine.state.game.copy()
        if not advance(1):
            return
        yield before, machine
