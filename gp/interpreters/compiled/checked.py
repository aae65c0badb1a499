"""Python's operators and numeric functions, for kernels made of a user's code.

Each gives exactly what Python would, or raises `OutOfRange`, on which the trial is played again in Python. The rule is
that whole numbers stay within 62 bits, and reals are finite and within 2**53, up to where they hold every whole
number too. Python's errors and odd cases, from `sqrt(-1)` to `2 ** 100`, all lie beyond those bounds.
"""

import math
import operator
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload, register_jitable

from gp.interpreters.compiled.cache import named

LARGEST_EXACT = 2.0**53
LARGEST_WHOLE = 2.0**62
WORD_BITS = 63
WHOLE = (types.Integer, types.Boolean, types.IntEnumMember)
NUMBER = (*WHOLE, types.Float)
OF_ONE_REAL = "sqrt exp log log2 log10 sin cos tan asin acos atan sinh cosh tanh fabs"


class NotCompiled(Exception):
    """Why some code runs as plain Python."""


class OutOfRange(Exception):
    """A kernel has met a number for which it cannot promise Python's answer."""


def generic(name: str, **options: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a function for kernels out of one that is given the arguments' types, and returns the code for them."""

    def register(choose: Callable[..., Any]) -> Callable[..., Any]:
        def function(*arguments: Any) -> Any:
            raise NotImplementedError("for kernels alone")

        overload(function, strict=False, **options)(wraps(choose)(lambda *kinds: named(choose(*kinds), name)))
        return function

    return register


@register_jitable
def exact(value: Any) -> Any:
    if not -LARGEST_EXACT < value < LARGEST_EXACT:
        raise OutOfRange
    return value


@register_jitable
def _fitting(value: int, estimate: float) -> int:
    """A whole number wraps round unseen, so it is judged by the same sum in reals."""
    if not -LARGEST_WHOLE < estimate < LARGEST_WHOLE:
        raise OutOfRange
    return value


@generic("wide")
def wide(value: Any) -> Any:
    """A record's narrow numbers are read as Python's own."""
    if isinstance(value, types.IntEnumMember):
        return lambda value: np.int64(value.value)
    if value == types.uint64:
        return lambda value: _fitting(np.int64(value), float(value))
    return (lambda value: np.int64(value)) if isinstance(value, WHOLE) else lambda value: np.float64(value)


@register_jitable
def _real(value: Any) -> float:
    return float(exact(wide(value)))


def _require_numbers(name: str, *kinds: Any) -> None:
    """Truths are refused where no number is beside them, since NumPy's and Python's add up differently."""
    if not all(isinstance(kind, NUMBER) for kind in kinds) or all(
        isinstance(kind, types.Boolean) for kind in kinds
    ):
        raise NotCompiled(f"it uses {name} on {' and '.join(str(types.unliteral(kind)) for kind in kinds)}")


@register_jitable
def _real_power(base: float, exponent: float) -> float:
    # The zeros hide constants from the compiler, whose short cuts round otherwise than the C library's pow.
    return math.pow(base + 0.0 * exponent, exponent + 0.0 * base)


@register_jitable
def _whole_power(base: int, exponent: int) -> int:
    return _fitting(base**exponent, math.pow(float(base), float(exponent)) if exponent >= 0 else math.inf)


@register_jitable
def _shift_left(value: int, bits: int) -> int:
    return _fitting(value << bits, value * 2.0**bits if 0 <= bits < WORD_BITS else math.inf)


@register_jitable
def _shift_right(value: int, bits: int) -> int:
    return _fitting(value >> min(bits, WORD_BITS), 0.0 if bits >= 0 else math.inf)


def _growing(function: Any) -> Any:
    return register_jitable(
        named(lambda a, b: _fitting(function(a, b), function(float(a), float(b))), function.__name__)
    )


def _arithmetic(name: str, on_wholes: Any, on_reals: Any) -> Any:
    @generic(name)
    def choose(a: Any, b: Any) -> Any:
        if (
            on_reals is None
            and isinstance(a, types.Boolean)
            and isinstance(b, types.Boolean)
            and "shift" not in name
        ):
            return lambda a, b: on_wholes(a, b)
        _require_numbers(name, a, b)
        if on_wholes and isinstance(a, WHOLE) and isinstance(b, WHOLE):
            return lambda a, b: on_wholes(wide(a), wide(b))
        if on_reals is None:
            raise NotCompiled(f"it uses {name} on a real number")
        return lambda a, b: exact(on_reals(_real(a), _real(b)))

    return choose


def _comparison(function: Any) -> Any:
    @generic(function.__name__)
    def choose(a: Any, b: Any) -> Any:
        if isinstance(a, types.Array) or isinstance(b, types.Array):
            raise NotCompiled("it compares whole arrays")
        if not (isinstance(a, NUMBER) and isinstance(b, NUMBER)):
            return lambda a, b: function(a, b)
        if isinstance(a, WHOLE) == isinstance(b, WHOLE):
            return lambda a, b: function(wide(a), wide(b))
        if isinstance(a, WHOLE):
            return lambda a, b: function(_real(a), wide(b))
        return lambda a, b: function(wide(a), _real(b))

    return choose


def _unary(function: Any) -> Any:
    @generic(function.__name__)
    def choose(value: Any) -> Any:
        _require_numbers(function.__name__, value)
        if isinstance(value, WHOLE):
            return lambda value: _fitting(function(wide(value)), float(wide(value)))
        return lambda value: function(wide(value))

    return choose


def _rounding(function: Any) -> Any:
    @generic(function.__name__)
    def choose(value: Any) -> Any:
        _require_numbers(function.__name__, value, types.int64)
        return (
            (lambda value: wide(value)) if isinstance(value, WHOLE) else lambda value: function(_real(value))
        )

    return choose


def _extreme(name: str, beats: Any) -> Any:
    @generic(name)
    def extreme(*values: Any) -> Any:
        for value in values:
            _require_numbers(name, value)
        if len(values) > 2:
            return lambda *values: extreme(extreme(values[0], values[1]), *values[2:])
        if len(values) < 2:
            raise NotCompiled(f"it uses {name} on one value")
        return lambda *values: wide(values[1]) if beats(values[1], values[0]) else wide(values[0])

    return extreme


def _of_one_real(function: Any) -> Any:
    return register_jitable(named(lambda value: exact(function(_real(value))), function.__name__))


@register_jitable
def _atan2(down: Any, across: Any) -> float:
    return math.atan2(_real(down), _real(across))


@register_jitable
def _math_pow(base: Any, exponent: Any) -> float:
    return exact(_real_power(_real(base), _real(exponent)))


@generic("sum")
def array_sum(array: Any) -> Any:
    if not isinstance(array, types.Array) or not isinstance(array.dtype, WHOLE):
        raise NotCompiled("it sums reals, which NumPy adds in an order of its own")
    return lambda array: np.int64(array.sum())


@generic("stored", prefer_literal=True)
def as_stored(old: Any, value: Any, name: Any) -> Any:
    """Return a field's new value, which must be of the type that the field began with."""
    if isinstance(old, types.Boolean) and isinstance(value, types.Boolean):
        return lambda old, value, name: value
    if isinstance(old, types.Float) and isinstance(value, types.Float):
        return lambda old, value, name: value
    if isinstance(old, types.Float) and isinstance(value, types.Integer):
        return lambda old, value, name: _real(value)
    if isinstance(old, types.Integer) and isinstance(value, types.Integer | types.IntEnumMember):
        least, most = old.minval, min(old.maxval, int(LARGEST_WHOLE))
        return lambda old, value, name: _fitting(
            wide(value), 0.0 if least <= wide(value) <= most else math.inf
        )
    field = name.literal_value
    cure = (
        f"; start {field} as 0.0, not 0"
        if isinstance(old, types.Integer) and isinstance(value, types.Float)
        else ""
    )
    raise NotCompiled(f"{field} starts as {old}, and is given {types.unliteral(value)}{cure}")


_whole = _rounding(int)


@generic("item")
def as_item(array: Any, value: Any) -> Any:
    """Return a value as an array will hold it."""
    if not isinstance(array, types.Array) or not isinstance(value, NUMBER):
        raise NotCompiled(f"it stores {value} in {array}")
    if not isinstance(array.dtype, types.Integer):
        return lambda array, value: value
    least, most = array.dtype.minval, min(array.dtype.maxval, int(LARGEST_WHOLE))
    return lambda array, value: _fitting(_whole(value), 0.0 if least <= _whole(value) <= most else math.inf)


@generic("truths")
def as_truths(array: Any) -> Any:
    """A record cannot hold an array of truths, so it holds their bytes."""
    is_bytes = isinstance(array, types.Array) and array.dtype == types.uint8
    return (lambda array: array.view(np.bool_)) if is_bytes else lambda array: array


_ARITHMETIC = {
    **{each: (_growing(each), each) for each in (operator.add, operator.sub, operator.mul)},
    **{each: (each, each) for each in (operator.floordiv, operator.mod)},
    **{each: (each, None) for each in (operator.and_, operator.or_, operator.xor)},
    operator.truediv: (None, operator.truediv),
    operator.pow: (_whole_power, _real_power),
    operator.lshift: (_shift_left, None),
    operator.rshift: (_shift_right, None),
}
_COMPARISONS = (operator.lt, operator.le, operator.eq, operator.ne, operator.gt, operator.ge)

# What stands in for each operator and function that a user's kernel may use.
CHECKED: dict[Any, Any] = {
    **{each: _arithmetic(each.__name__, *ways) for each, ways in _ARITHMETIC.items()},
    **{each: _comparison(each) for each in _COMPARISONS},
    **{each: _unary(each) for each in (operator.neg, operator.pos, operator.invert, abs)},
    **{each: _rounding(each) for each in (round, math.floor, math.ceil, math.trunc)},
    **{getattr(math, name): _of_one_real(getattr(math, name)) for name in OF_ONE_REAL.split()},
    **{
        each: each
        for each in (operator.not_, operator.is_, operator.is_not, operator.contains, bool, float, len)
    },
    **{
        each: each
        for each in (range, enumerate, zip, slice, math.isnan, math.isinf, math.isfinite, np.zeros, np.ones)
    },
    int: _whole,
    min: _extreme("min", _comparison(operator.lt)),
    max: _extreme("max", _comparison(operator.gt)),
    math.atan2: _atan2,
    math.pow: _math_pow,
}
CHECKED |= {pow: CHECKED[operator.pow], np.sqrt: CHECKED[math.sqrt], np.abs: CHECKED[abs]}
