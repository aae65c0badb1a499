"""Sources of random constants. They use exact arithmetic alone, so that a seed repeats on any platform."""

import math
from random import Random

from gp.trees.primitives import Range


def _tidy(value: float) -> float:
    """Keep three significant digits, which is all that a reader wants."""
    return float(f"{value:.3g}") + 0.0


def _jitter(rng: Random) -> float:
    """A number between -1 and 1, more often near 0."""
    return rng.random() - rng.random()


def integers(low: int, high: int) -> Range:
    """Whole numbers from `low` to `high`, both included."""
    reach = max(1, (high - low) // 8)

    def nudge(value: int, rng: Random) -> int:
        return min(high, max(low, value + rng.choice((-1, 1)) * rng.randint(1, reach)))

    return Range(int, lambda rng: rng.randint(low, high), nudge, low, high)


def uniform(low: float, high: float, least: float = -math.inf) -> Range:
    """Reals that start between `low` and `high`, and may wander beyond."""

    def nudge(value: float, rng: Random) -> float:
        return max(least, _tidy(value + _jitter(rng) * (high - low) / 4))

    return Range(float, lambda rng: _tidy(rng.uniform(low, high)), nudge, least)


def magnitudes(lowest_power: int, highest_power: int, least: float = -math.inf) -> Range:
    """Positive reals that start between two powers of ten, with each decade as likely as any other."""

    def draw(rng: Random) -> float:
        return float(f"{rng.uniform(1, 10):.2f}e{rng.randrange(lowest_power, highest_power)}")

    def nudge(value: float, rng: Random) -> float:
        factor = 1 + rng.random()
        nudged = _tidy(value * rng.choice((factor, 1 / factor)))
        return nudged if math.isfinite(nudged) else value

    return Range(float, draw, nudge, least)
