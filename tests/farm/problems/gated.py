"""The toy problem's kin, whose trials wait while the file named by GATE_FILE exists."""

import os
import random
import time
from pathlib import Path

from gp import arithmetic
from gp.interpreters.plain import as_callable
from gp.problem import Outcome, Problem
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import constants

GATE = Path(os.environ.get("GATE_FILE", "/run/gate"))
language = Language(
    "gated", float, [arithmetic.ADD, arithmetic.SUBTRACT, constants(float, ranges.uniform(-2, 2))]
)


def play(trial):
    time.sleep(float(os.environ.get("NAP_SECONDS", 0)))
    while GATE.exists():
        if GATE.read_text() == "raise":
            raise RuntimeError("the gate is broken")
        time.sleep(0.01)
    return (Outcome(-abs(as_callable(trial.programs[0], language)(None) - 30 - random.random())),)


problem = Problem(language, play, "the gated problem", {"population": 30, "generations": 40, "test_games": 3})
