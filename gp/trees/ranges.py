"""Sources of random constants. They use exact arithmetic alone, so that a seed repeats on any platform."""

import math
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Any

from gp.trees.tree import Constant

DIGITS = 3  # significant ones, which is all that a reader wants


@dataclass(frozen=True)
class Range:
    """Where the constants of one kind come from. A written program may use any from `least` to `most`."""

    base: type
    low: Any
    high: Any
    least: float = -math.inf
    most: float = math.inf

    def draw(self, rng: Random) -> Constant:
        raise NotImplementedError

    def nudge(self, value: Any, rng: Random) -> Constant:
        raise NotImplementedError

    def kept(self, value: float) -> float:
        """Return the nearest real that evolution may use."""
        return min(self.most, max(self.least, _tidy(value)))


class _Integers(Range):
    def draw(self, rng: Random) -> Constant:
        return self.base(rng.randint(self.low, self.high))

    def nudge(self, value: Any, rng: Random) -> Constant:
        step = rng.choice((-1, 1)) * rng.randint(1, max(1, (self.high - self.low) // 8))
        return self.base(min(self.high, max(self.low, value + step)))


class _Uniform(Range):
    def draw(self, rng: Random) -> float:
        return self.kept(rng.uniform(self.low, self.high))

    def nudge(self, value: Any, rng: Random) -> float:
        jitter = rng.random() - rng.random()  # more often near 0
        return self.kept(value + jitter * (self.high - self.low) / 4)


class _Bounded(_Uniform):
    def kept(self, value: float) -> float:
        """A narrow range far from 0 needs more digits."""
        size, span = (Decimal(each).adjusted() for each in (max(-self.low, self.high), self.high - self.low))
        return min(self.high, max(self.low, _tidy(value, DIGITS + 1 + max(0, size - span))))


class _Magnitudes(Range):
    def draw(self, rng: Random) -> float:
        return float(f"{rng.uniform(1, 10):.2f}e{rng.randrange(self.low, self.high)}")

    def nudge(self, value: Any, rng: Random) -> float:
        factor = 1 + rng.random()
        nudged = _tidy(value * rng.choice((factor, 1 / factor)))
        return nudged if math.isfinite(nudged) else value


class _Weights(_Magnitudes):
    def draw(self, rng: Random) -> float:
        return rng.choice((-1, 1)) * super().draw(rng)


@dataclass(frozen=True)
class _Union(Range):
    parts: tuple[Range, ...] = ()

    def draw(self, rng: Random) -> Constant:
        return self.base(rng.choice(self.parts).draw(rng))

    def nudge(self, value: Any, rng: Random) -> Constant:
        return self.base(self._nearest(value).nudge(value, rng))

    def kept(self, value: float) -> float:
        return float(self._nearest(value).kept(value))

    def _nearest(self, value: float) -> Range:
        return min(self.parts, key=lambda part: max(part.low - value, value - part.high, 0))


def _tidy(value: float, digits: int = DIGITS) -> float:
    return float(f"{value:.{digits}g}") + 0.0


def integers(low: int, high: int, base: type = int) -> Range:
    """Whole numbers from `low` to `high`, both included."""
    return _Integers(base, low, high, low, high)


def uniform(low: float, high: float, least: float = -math.inf) -> Range:
    """Reals that start between `low` and `high`, and may wander beyond."""
    return _Uniform(float, low, high, least)


def bounded(low: float, high: float) -> Range:
    """Reals that evolution keeps from `low` to `high`."""
    return _Bounded(float, float(low), float(high))


def magnitudes(lowest_power: int, highest_power: int, least: float = -math.inf) -> Range:
    """Positive reals that start between two powers of ten, with each decade as likely as any other."""
    return _Magnitudes(float, lowest_power, highest_power, least)


def weights(lowest_power: int, highest_power: int) -> Range:
    """As `magnitudes`, but of either sign."""
    return _Weights(float, lowest_power, highest_power)


def union(*ranges: Range) -> Range:
    """Each range is as likely as any other, and a constant stays in its own."""
    parts = tuple(part for each in ranges for part in (each.parts if isinstance(each, _Union) else [each]))
    base = float if any(part.base is float for part in parts) else parts[0].base
    low, least = min(part.low for part in parts), min(part.least for part in parts)
    high, most = max(part.high for part in parts), max(part.most for part in parts)
    return _Union(base, low, high, least, most, parts)
