"""A smaller program that does exactly the same: constants folded, dead branches and unused functions gone.

Only steps that hold for every value are taken, so `(* x 0)` stays: x may be infinite, or have an effect.
"""

import math
from typing import Any, cast

from gp.trees.language import Language
from gp.trees.nested import Nested, from_nested
from gp.trees.primitives import CONSTANT_NAME, Form, Primitive
from gp.trees.tree import Tree, children


class _Unknown:
    """The value of what depends on the game."""


UNKNOWN = _Unknown()


class _Term:
    """A simplified subtree, and its value if that is known and running it has no effect."""

    def __init__(self, nested: Nested, value: Any = UNKNOWN) -> None:
        self.nested, self.value = nested, value

    @property
    def is_known(self) -> bool:
        return self.value is not UNKNOWN


def simplify(tree: Tree, language: Language) -> Tree:
    nested = _Simplifier(tree, language).term(0).nested
    if language.primitive_of(tree[0]).form is Form.FUNCTIONS:
        nested = _without_unused_functions(nested)
    return from_nested(nested, language)


class _Simplifier:
    def __init__(self, tree: Tree, language: Language) -> None:
        self.tree, self.language = tree, language

    def term(self, index: int) -> _Term:
        node = self.tree[index]
        if node.value is not None:
            return _Term(node.value, UNKNOWN if node.kind in self.language.converters else node.value)
        primitive = self.language.primitive_of(node)
        parts = [self.term(child) for child in children(self.tree, index)]
        match primitive.form:
            case Form.IF if parts[0].is_known:
                return parts[1] if parts[0].value else parts[2]
            case Form.BRANCH if (test := self._value(primitive, parts[:-2])) is not UNKNOWN:
                return parts[-2] if test else parts[-1]
            case Form.AND | Form.OR:
                return self._logic(primitive, parts)
            case Form.DO:
                return self._sequence(primitive, parts)
            case Form.FOLD:
                return self._fold(primitive, parts)
            case Form.CALL:
                return self._call(primitive, parts)
        return _joined(primitive, parts)

    def _value(self, primitive: Primitive, parts: list[_Term]) -> Any:
        if not primitive.is_pure or primitive.function is None or not all(part.is_known for part in parts):
            return UNKNOWN
        try:
            return primitive.function(*(part.value for part in parts))
        except ArithmeticError, ValueError:
            return UNKNOWN

    def _call(self, primitive: Primitive, parts: list[_Term]) -> _Term:
        value = self._value(primitive, parts)
        return _Term(value if self._can_write(value, primitive) else _joined(primitive, parts).nested, value)

    def _can_write(self, value: Any, primitive: Primitive) -> bool:
        """Whether the language has a constant that reads back as exactly this value."""
        try:
            source = self.language.primitive_of(primitive.node()._replace(name=CONSTANT_NAME)).range
        except KeyError:
            return False
        if (
            source is None
            or primitive.returns.name in self.language.converters
            or type(value) is not source.base
        ):
            return False
        number = float(cast(float, value))
        return math.isfinite(number) and repr(number) != "-0.0" and source.least <= number <= source.most

    def _fold(self, primitive: Primitive, parts: list[_Term]) -> _Term:
        """Work from the left only, since rounding makes the order matter."""
        if _is_call_of(parts[0], primitive):
            parts = [*map(_Term, parts[0].nested[1:]), *parts[1:]]
        while len(parts) > 2 and not isinstance((first := self._call(primitive, parts[:2])).nested, list):
            parts = [first, *parts[2:]]
        return self._call(primitive, parts) if len(parts) == 2 else _joined(primitive, parts)

    def _logic(self, primitive: Primitive, parts: list[_Term]) -> _Term:
        decisive, kept = primitive.form is Form.OR, []
        for part in parts:
            if not part.is_known or bool(part.value) == decisive:
                kept.append(part)
                if part.is_known:
                    break
        return _joined(primitive, kept) if len(kept) > 1 else (kept or parts)[0]

    def _sequence(self, primitive: Primitive, parts: list[_Term]) -> _Term:
        steps = [*(part for part in parts[:-1] if not part.is_known), parts[-1]]
        if len(steps) == 1:
            return steps[0]
        if not primitive.variadic:
            return _joined(primitive, parts)
        flat = [
            each
            for step in steps
            for each in (step.nested[1:] if _is_call_of(step, primitive) else [step.nested])
        ]
        return _Term([primitive.name, *flat])


def _joined(primitive: Primitive, parts: list[_Term]) -> _Term:
    return _Term([primitive.name, *(part.nested for part in parts)])


def _is_call_of(term: _Term, primitive: Primitive) -> bool:
    return isinstance(term.nested, list) and term.nested[0] == primitive.name


def _without_unused_functions(nested: Nested) -> Nested:
    """Only the last ones can go, since the others' numbers would change."""
    root, *bodies, main = nested
    while bodies and not _mentions(main, f"adf{len(bodies) - 1}"):
        bodies.pop()
    return [root, *bodies, main] if bodies else main


def _mentions(nested: Nested, name: str) -> bool:
    return isinstance(nested, list) and (
        nested[0] == name or any(_mentions(child, name) for child in nested[1:])
    )
