"""Primitives on numbers, for any language to use."""

from gp.trees.primitives import pure, variadic


def add(a: float, b: float) -> float:
    """The sum."""
    return a + b


def subtract(a: float, b: float) -> float:
    """The first minus the second."""
    return a - b


def multiply(a: float, b: float) -> float:
    """The product."""
    return a * b


def divide(a: float, b: float) -> float:
    """The first over the second, or 1 if the second is 0."""
    return a / b if b != 0 else 1.0


def smaller(a: float, b: float) -> float:
    """The smaller."""
    return a if a < b else b


def larger(a: float, b: float) -> float:
    """The larger."""
    return a if a > b else b


def less(a: float, b: float) -> bool:
    """Whether the first is less than the second."""
    return a < b


ADD = pure(variadic(add, "+"))
SUBTRACT = pure(subtract, "-")
MULTIPLY = pure(multiply, "*")
DIVIDE = pure(divide, "/")
MIN = pure(smaller, "min")
MAX = pure(larger, "max")
LESS = pure(less, "<")
