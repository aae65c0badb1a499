"""The toy problem's kin, with a replay that paints its seed, and fails if REPLAY_FAULT is set."""

import os

from PIL import Image

from gp import arithmetic
from gp.problem import Outcome, Problem
from gp.replay import Replay
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import constants


class Flicker(Replay):
    def __init__(self, programs, seed):
        if fault := os.environ.get("REPLAY_FAULT"):
            raise RuntimeError(fault)
        self.width, self.left = 1 + seed % 200, 30

    def _advance(self, frames, keys):
        played = min(frames, self.left)
        self.left -= played
        return played

    def score(self):
        return self.width

    def picture(self, overlay=True):
        picture = Image.new("P", (self.width, 8), self.left)
        picture.putpalette(bytes(range(3 * 32)))
        return picture


language = Language("filmed", float, [arithmetic.ADD, constants(float, ranges.uniform(-2, 2))])
defaults = {"population": 4, "generations": 2, "test_games": 2}
problem = Problem(
    language, lambda trial: (Outcome(1.0 + trial.seed % 200),), "film", defaults, replay=Flicker
)
