"""A compiled trial gives what plain Python gives, or is not compiled."""

import math
import random
import re
import warnings
from dataclasses import replace

import numpy as np
import pytest

import gp
from gp import sexp
from gp.evolution.evaluate import play_trial
from gp.interpreters.compiled.own_game import CompiledGame
from gp.problem import Trial

WORLD = """
import math
import numpy as np
import gp

TABLE = np.array([3, -7, 2**40])

class World:
    def __init__(self):
        self.n, self.m, self.x, self.y, self.on = 0, 0, 0.0, 0.0, False
        self.wholes, self.reals, self.truths = np.array([5, -3, 0]), np.array([0.5, -2.0, 0.0]), np.array([True, False])

WHOLES = (0, 1, -1, 2, -3, 7, 64, 10**9, 2**53 + 1, -(2**62))
REALS = (0.0, 0.75, -0.5, 1.0, -8.0, 2.5, 1e-7, 1.1e15, 1e200, math.inf)

def trial(program, world, seed):
    world.n, world.m = WHOLES[seed % 10], WHOLES[seed // 10 % 10]
    world.x, world.y = REALS[seed // 100 % 10], REALS[seed // 1000 % 10]
    world.on = seed % 3 == 0
    program(world)
    return world.n % 1009 + world.wholes[0] % 1013 + world.truths[1] + world.reals[0] + world.x
"""
LEAVES = {
    int: ["w.n", "w.m", "3", "-2", "w.wholes[1]", "TABLE[w.m % 3]", "w.truths.sum()"],
    float: ["w.x", "w.y", "0.5", "2.0", "w.reals[1]"],
    bool: ["w.on", "w.truths[0]"],
}
FORMS = {
    int: [
        *(f"({{int}} {sign} {{int}})" for sign in ["+", "-", "*", "//", "%", "&", "|", "^", ">>"]),
        *(
            "({int} << {int} % 70)",
            "({int} ** ({int} % 5))",
            "(~{int})",
            "(-{int})",
            "abs({int})",
            "({int} + {bool})",
        ),
        *("int({float})", "round({float})", "math.floor({float})", "min({int}, {int}, {int})"),
    ],
    float: [
        *(f"({{float}} {sign} {{float}})" for sign in ["+", "-", "*", "/", "//", "%", "**"]),
        *(f"({{int}} {sign} {{float}})" for sign in ["+", "*", "/", "%"]),
        *(f"math.{name}({{float}})" for name in ("sqrt", "exp", "log", "sin", "tanh", "acos")),
        *(
            "({int} / {int})",
            "({float} ** 2)",
            "({float} ** 0.5)",
            "max({float}, {int})",
            "math.atan2({float}, {int})",
        ),
        "({float} if {bool} else {int})",
    ],
    bool: [
        "({int} < {float})",
        "({int} == {int})",
        "({float} >= {float})",
        "(not {bool})",
        "({bool} & {bool})",
    ],
}
TARGETS = {
    int: ["w.n", "w.x", "w.wholes[0]"],
    float: ["w.x", "w.reals[0]", "w.wholes[0]"],
    bool: ["w.truths[1]"],
}


def expression(form, depth, rng):
    def below(match):
        kind = {"int": int, "float": float, "bool": bool}[match[1]]
        return (
            expression(rng.choice(FORMS[kind]), depth - 1, rng)
            if depth and rng.random() < 0.3
            else rng.choice(LEAVES[kind])
        )

    return re.sub(r"\{(\w+)\}", below, form)


def loaded(folder, source):
    (folder / "world.py").write_text(source)
    return gp.load(folder / "world.py")


def answer(problem, text, seed=0):
    try:
        with np.errstate(all="ignore"):
            score = play_trial(problem, Trial((sexp.read(text, problem.language),), seed))[0].score
    except Exception as error:
        return type(error)
    return "nan" if math.isnan(score) else score


def plain(problem):
    return replace(problem, play=problem.play_plainly)


@pytest.mark.parametrize("kind", FORMS)
def test_generated_worlds_play_alike(kind, tmp_path, monkeypatch):
    rng = random.Random(1)
    steps = [f"{rng.choice(TARGETS[kind])} = {expression(form, 1, rng)}" for form in FORMS[kind]]
    words = "".join(f"def step{n}(w: gp.World) -> None:\n    {step}\n" for n, step in enumerate(steps))
    names = [f"step{n}" for n in range(len(steps))]
    problem = loaded(
        tmp_path, f"{WORLD}{words}problem = gp.define([{', '.join(names)}], trial, world=World, returns=None)"
    )
    assert problem.notes == []
    finished, play = [], CompiledGame.play
    monkeypatch.setattr(
        CompiledGame, "play", lambda *given: finished.append(outcome := play(*given)) or outcome
    )
    trials = [(name, seed) for name in names for seed in rng.sample(range(10_000), 300)]
    for name, seed in trials:
        assert answer(problem, name, seed) == answer(plain(problem), name, seed), (
            steps[names.index(name)],
            seed,
        )
    assert len(trials) / 3 < len(finished) < len(trials)  # both ways were taken


EIGHTH_DRAW = [draws.random() for draws in [random.Random(0)] for _ in range(8)][-1]
MINER = """
import math, random
import numpy as np
import gp
SHARED = np.zeros(2)
class Miner:
    def __init__(self):
        self.gold = {start}
def dig(miner: gp.World) -> None:
    {step}
def shift(program, miner):
    for _ in range(8):
        program(miner)
    return {score}
problem = gp.define([dig], shift, world=Miner, returns=None)
"""


@pytest.mark.parametrize(
    ("start", "step", "score", "wanted", "note"),
    [
        ("0", "miner.gold += 0.75", "miner.gold", 6, "start gold as 0.0"),
        ("False", "miner.gold += 2", "miner.gold", 16, "gold starts as bool"),
        ("0.0", "miner.gold += 0.75", "miner.gold", 6, ""),
        ("1", "miner.gold *= 10**6", "miner.gold", 1e48, ""),
        ("0.0", "miner.gold += 2**-int(miner.gold + 1)", "miner.gold", 2.25, ""),
        ("np.zeros(1, np.uint8)", "miner.gold[0] += 100", "miner.gold[0]", 32, "uint8"),
        ("np.ones(2, bool)", "pass", "miner.gold[0] + miner.gold[1]", 1, "add on bool and bool"),
        ("SHARED", "miner.gold[0] = 1", "SHARED[0]", 1, "shares the array gold"),
        ("0.0", "miner.gold = random.random()", "miner.gold", EIGHTH_DRAW, "calls random"),
        ("np.full(200, 0.1)", "pass", "miner.gold.sum()", np.full(200, 0.1).sum(), "sums reals"),
    ],
)
def test_python_defines_the_meaning(start, step, score, wanted, note, tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        problem = loaded(tmp_path, MINER.format(start=start, step=step, score=score))
    assert answer(problem, "dig") == wanted
    assert note in problem.notes[0] if note else not problem.notes


def test_a_primitive_that_gives_another_type_than_it_says_is_not_compiled():
    class Empty:
        def __init__(self):
            self.x = 0.5

    def half(world: gp.World) -> int:
        return world.x

    problem = gp.define([half], lambda program, world: program(world), world=Empty, returns=int)
    assert answer(problem, "half") == 0.5 and "half gives float64" in problem.notes[0]


def test_a_run_never_goes_on_with_answers_that_differ():
    class Purse:
        def __init__(self):
            self.gold = 0.0

    def earn(purse: gp.World) -> float:
        return wage

    def define(**more):
        return gp.define(
            [earn], lambda program, purse: program(purse), world=Purse, population=4, generations=1, **more
        )

    wage = 1.0
    compiled, uncompiled = define(), define(compiled=False)
    wage = 2.0  # as a later cell of a notebook might
    with pytest.raises(gp.Failure, match=r"scores 1\.0, but in plain Python 2\.0"):
        gp.evolve(compiled)
    assert gp.evolve(uncompiled).score == 2


class Empty:
    def __init__(self):
        self.nothing = 0


def weighed(value, factor=1, *, offset=0):
    return value * factor + offset


def test_arguments_by_position_never_reach_parameters_that_are_keywords_alone():
    def trial(program, world, *, seed):
        return weighed(5, 3) + weighed(1, offset=100) + 0 * seed

    problem = gp.define([gp.constants(float, 0, 1)], trial, world=Empty)
    assert not problem.notes and gp.score("0.5", problem, games=2).scores == [116, 116]
