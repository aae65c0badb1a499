"""Trees as nested lists, which is how text and messages carry them. All outside input is checked here."""

import math
from functools import lru_cache
from typing import Any

from gp.errors import UserError, unknown
from gp.support.text import printable
from gp.trees.grammar import Rule, Slot
from gp.trees.language import Language
from gp.trees.primitives import CONSTANT_NAME
from gp.trees.tree import MAX_DEPTH, MAX_NODES, Node, Tree

type Nested = Any  # [name, *children], or a bare constant

LARGEST_INTEGER = 2**53  # the interpreter holds every value as a float64
REMEMBERED = 20_000
NO_NAME = "a list must begin with the name of a primitive"
TOO_LARGE = f"the program has more than the limit of {MAX_NODES:,} nodes"
TOO_DEEP = f"the program is deeper than the limit of {MAX_DEPTH}"


class TreeError(UserError):
    """A fault at the node with this index in prefix order."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


def to_nested(tree: Tree) -> Nested:
    done: list[Nested] = []
    for name, arity, _, value in reversed(tree):
        if arity:
            done[-arity:] = [[name, *done[: -arity - 1 : -1]]]
        else:
            done.append([name] if value is None else value)
    return done[0]


def names_in(nested: Nested) -> set[str]:
    """Return the names that a program uses, which need not be any language's."""
    if isinstance(nested, list):
        return set().union(*map(names_in, nested))
    return {nested} if isinstance(nested, str) else set()


def from_nested(nested: Nested, language: Language) -> Tree:
    """Return the tree, if it is well typed and within the limits."""
    nodes: list[Node] = []
    append = nodes.append

    def take(parent: list[Any], readers: tuple[_Reader, ...], level: int) -> None:
        """Take the children of a call. Workers spend their time here, so each node costs two look-ups."""
        if level > MAX_DEPTH or len(nodes) > MAX_NODES:
            raise UserError(TOO_DEEP if level > MAX_DEPTH else TOO_LARGE)
        position = 0
        for reader in readers:
            position += 1  # noqa: SIM113
            item = parent[position]
            if type(item) is list:
                node, below = reader[item[0], len(item)]
                append(node)
                if below:
                    take(item, below, level + 1)
            else:
                append(reader[item, type(item)])

    try:
        take([None, nested], (_reader_of(language.root, language),), 0)
    except (UserError, IndexError, TypeError) as error:  # an empty list, or a name that is a list or map
        message = str(error) if isinstance(error, UserError) else NO_NAME
        raise TreeError(message, min(len(nodes), MAX_NODES)) from None
    if len(nodes) > MAX_NODES:
        raise TreeError(TOO_LARGE, MAX_NODES)
    return tuple(nodes)


class _Reader(dict[tuple[Any, Any], Any]):
    """Remembers what has passed the checks in one slot: calls by (name, length), constants by (value, type)."""

    def __init__(self, slot: Slot, language: Language) -> None:
        self.slot, self.language = slot, language

    def __missing__(self, key: tuple[Any, Any]) -> Any:
        if len(self) > REMEMBERED:
            self.clear()
        self[key] = self._call(key[0], key[1] - 1) if type(key[1]) is int else _constant(key[0], self.slot)
        return self[key]

    def _call(self, name: Any, arity: int) -> tuple[Node, tuple[_Reader, ...]]:
        rule = _find(name, arity, self.slot, self.language)
        return rule.primitive.node(arity), tuple(
            _reader_of(slot, self.language) for slot in rule.slots_for(arity)
        )


_reader_of = lru_cache(maxsize=1024)(_Reader)


def _find(name: Any, arity: int, slot: Slot, language: Language) -> Rule:
    if type(name) is not str:
        raise UserError(NO_NAME)
    name = printable(name)
    if arity >= MAX_NODES:
        raise UserError(TOO_LARGE)
    named = {each.name: each for each in language.vocabulary if each.name != CONSTANT_NAME}
    if name not in named:
        raise UserError(unknown(f"{language.name} primitive", name, named))
    rules = slot.named(name)
    if not rules and named[name].returns.fits(slot.kind):
        raise UserError(f"{name} cannot stand here")
    if not rules:
        raise UserError(f"expected {slot.kind.name} here, but {name} gives {named[name].returns.name}")
    for rule in rules:
        if rule.takes(arity):
            return rule
    counts = " or ".join(str(len(rule.slots)) for rule in rules)
    raise UserError(
        f"{name} takes {'at least ' * rules[0].primitive.variadic}{counts} argument{'s' * (counts != '1')}, not {arity}"
    )


def _constant(value: Any, slot: Slot) -> Node:
    source, kind = next((rule.primitive for rule in slot.named(CONSTANT_NAME)), None), slot.kind.name
    limits = source and source.range
    if not source or not limits or type(value) not in (limits.base, int):
        raise UserError(f"expected {kind} here, not {value!r:.40}")
    if (type(value) is int and abs(value) > LARGEST_INTEGER) or not math.isfinite(value):
        raise UserError("this number is too large")
    if value < limits.least:
        raise UserError(f"{kind} must be at least {limits.least:g}, not {value!r}")
    if value > limits.most:
        raise UserError(f"{kind} must be at most {limits.most:g}, not {value!r}")
    return source.node(value=limits.base(value + 0))  # adding 0 turns -0.0 into 0.0, which it equals
