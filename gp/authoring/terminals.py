"""The leaves of a user's language: inputs, and constants of any numeric type."""

import math
import numbers
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from functools import partial
from operator import itemgetter
from types import UnionType
from typing import Any

from gp.errors import UserError
from gp.trees import primitives, ranges
from gp.trees.kinds import Kind
from gp.trees.language import WORD
from gp.trees.primitives import CONSTANT_NAME, Form, Primitive

FUNCTION_WORDS = re.compile(r"functions|trees|(adf|arg)\d")  # which every language has


def constants(annotation: Any, low: float, high: float) -> Primitive:
    """Random constants of a type, from `low` to `high`: whole numbers for an int, and otherwise reals."""
    kind = Kind.of(annotation)
    base, title = kind.base, f"constants of {kind.name} from {low!r} to {high!r}"
    if not all(isinstance(each, numbers.Real) and math.isfinite(each) for each in (low, high)) or low > high:
        raise UserError(f"there are no {title}: give two finite numbers, the lower first")
    is_whole = isinstance(base, type) and issubclass(base, numbers.Integral | Enum)
    least, most = (math.ceil(low), math.floor(high)) if is_whole else (low, high)
    if least > most or (base is bool and not 0 <= least <= most <= 1):
        raise UserError(f"there are no {title}")
    source = (
        ranges.integers(int(least), int(most), bool if base is bool else int)
        if is_whole
        else ranges.bounded(low, high)
    )
    made = primitives.constants(annotation, source)
    if base in (bool, int, float, Any, object, UnionType) or (
        hasattr(base, "__array__") and not issubclass(base, numbers.Number)
    ):
        return made
    try:
        for value in (
            range(int(least), int(most) + 1)
            if isinstance(base, type) and issubclass(base, Enum)
            else (least, most)
        ):
            base(value)
    except Exception as error:
        raise UserError(
            f"cannot make {title} ({error}); for numbers that are kept apart, use Annotated[float, {kind.name!r}]"
        ) from None
    return replace(made, convert=partial(_converted, base))


def _converted(base: type, value: float, world: Any) -> Any:
    return base(value)


def with_inputs(words: Sequence[Primitive], inputs: Mapping[str, Any], root: Any) -> list[Primitive]:
    """Return the words, and a primitive for each input."""
    leaves: list[Primitive] = []
    taken = {(each.name, each.returns) for each in words}
    for position, (heading, annotation) in enumerate(inputs.items()):
        name, kind = (
            re.sub(r"[\s,();]+", "-", str(heading)).strip("-"),
            Kind.of(annotation),
        )  # it may be a column's
        while not WORD.fullmatch(name) or (name, kind) in taken or _is_reserved(name, kind, root):
            name = f"input-{name}"
        taken.add((name, kind))
        leaves.append(
            Primitive(name, kind, (), Form.CALL, "An input.", itemgetter(position), reads_world=True)
        )
    return [*(_as_column(each, leaves) for each in words), *leaves]


def _is_reserved(name: str, kind: Kind, root: Any) -> bool:
    roots = map(Kind.of, root.values() if isinstance(root, Mapping) else [root])
    return name == CONSTANT_NAME or bool(FUNCTION_WORDS.fullmatch(name) and kind in roots)


def _as_column(word: Primitive, inputs: Sequence[Primitive]) -> Primitive:
    """A constant array has the shape of the inputs that are arrays."""
    import numpy as np

    if word.range is None or word.returns.base is not np.ndarray:
        return word
    arrays = [place for place, each in enumerate(inputs) if each.returns.base is np.ndarray]
    alike = [place for place in arrays if inputs[place].returns == word.returns]
    return replace(word, convert=partial(_filled, np.empty, alike or arrays))


def _filled(empty: Any, places: Sequence[int], value: float, inputs: Any) -> Any:
    shapes = {getattr(inputs[place], "shape", ()) for place in places}
    array = empty(shapes.pop() if len(shapes) == 1 else ())
    array.fill(value)
    return array
