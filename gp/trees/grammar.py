"""What each place in a tree allows. Types give the loosest grammar, and a language may offer tighter ones."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gp.errors import UserError, unknown
from gp.trees.kinds import Kind
from gp.trees.primitives import Primitive
from gp.trees.tree import Tree

Productions = Mapping[str, Sequence[str]]
"""For each symbol, its choices: "(primitive symbol symbol)", a primitive without arguments, or a symbol.

The first symbol is a whole program. The name of a type is a symbol too, which allows anything of that type.
"""


class Rule(NamedTuple):
    primitive: Primitive
    slots: tuple[Slot, ...]  # a variadic primitive repeats the last

    def takes(self, arity: int) -> bool:
        return arity == len(self.slots) or (arity > len(self.slots) and self.primitive.variadic)

    def slots_for(self, arity: int) -> tuple[Slot, ...]:
        return self.slots + self.slots[-1:] * (arity - len(self.slots))

    @property
    def height(self) -> float:
        return 1 + max((slot.height for slot in self.slots), default=-1)


@dataclass(eq=False, repr=False)
class Slot:
    """A place for a subtree."""

    name: str
    kind: Kind
    rules: list[Rule] = field(default_factory=list)
    fixed: bool = False  # operators never cut here
    height: float = math.inf  # of the shallowest subtree that fills it
    _by_name: dict[str, list[Rule]] = field(default_factory=dict)

    @cached_property
    def kinds(self) -> set[str]:
        """Those of the nodes that may fill it."""
        return {self.kind.name, *(rule.primitive.returns.name for rule in self.rules)}

    def named(self, name: str) -> list[Rule]:
        if name not in self._by_name:
            self._by_name[name] = [rule for rule in self.rules if rule.primitive.name == name]
        return self._by_name[name]


def reachable(root: Slot) -> list[Slot]:
    found = {root: None}
    waiting = [root]
    while waiting:
        new = {slot: None for rule in waiting.pop().rules for slot in rule.slots if slot not in found}
        found |= new
        waiting += new
    return list(found)


def copied(root: Slot, keep: Callable[[Rule], bool] = lambda rule: True) -> list[Slot]:
    """Return a copy of every slot under `root`, its own first, with the rules that are kept."""
    copies = {slot: Slot(slot.name, slot.kind, fixed=slot.fixed) for slot in reachable(root)}
    for slot, copy in copies.items():
        copy.rules = [
            Rule(rule.primitive, tuple(map(copies.__getitem__, rule.slots)))
            for rule in slot.rules
            if keep(rule)
        ]
    return list(copies.values())


def measure(slots: Sequence[Slot]) -> Slot | None:
    """Work out heights. Return the slot that is most to blame if any can never be filled."""
    for _ in slots:
        before = [slot.height for slot in slots]
        for slot in reversed(slots):
            slot.height = min((rule.height for rule in slot.rules), default=math.inf)
        if before == [slot.height for slot in slots]:
            break
    return min(
        (slot for slot in slots if slot.height == math.inf), key=lambda slot: len(slot.rules), default=None
    )


def parse(tree: Tree, root: Slot) -> list[Slot] | None:
    """Return the slot that each node fills, or None if the tree does not follow the grammar."""
    filled = [root] * len(tree)
    misfits: set[tuple[int, Slot]] = set()

    def fit(index: int, slot: Slot) -> int:
        """Return the index past the subtree, or 0."""
        filled[index], node = slot, tree[index]
        for rule in () if (index, slot) in misfits else slot.named(node.name):
            end = index + 1 if rule.primitive.returns.name == node.kind and rule.takes(node.arity) else 0
            for child_slot in rule.slots_for(node.arity):
                end = end and fit(end, child_slot)
            if end:
                return end
        misfits.add((index, slot))
        return 0

    return filled if fit(0, root) else None


def from_productions(productions: Productions, types: Iterable[Slot], root_kind: Kind) -> Slot:
    """Return the root of a grammar over the typed slots of a language."""
    by_type = {slot.name: slot for slot in types}
    made: dict[tuple[str, Kind], Slot] = {}

    def slot_of(symbol: str, kind: Kind) -> Slot:
        if symbol not in productions:
            if symbol != kind.name:
                raise UserError(f"in the grammar: {unknown('symbol', symbol, [*productions, kind.name])}")
            return by_type[symbol]
        if (symbol, kind) not in made:
            slot = made[symbol, kind] = Slot(symbol, kind, fixed=by_type[kind.name].fixed)
            slot.rules = [rule_of(choice, kind) for choice in _choices(symbol, productions, ())]
        return made[symbol, kind]

    def rule_of(choice: str, kind: Kind) -> Rule:
        name, *symbols = choice.strip("() ").split() or [""]
        typed = by_type[kind.name]
        if not typed.named(name):
            known = [rule.primitive.name for rule in typed.rules]
            raise UserError(f"in the grammar: {unknown(f'{kind.name} primitive', name, known)}")
        (rule,) = typed.named(name)
        if not rule.takes(len(symbols)):
            raise UserError(f"in the grammar: {choice} should have {len(rule.slots)} arguments")
        kinds = [slot.kind for slot in rule.slots_for(len(symbols))]
        return Rule(rule.primitive, tuple(map(slot_of, symbols, kinds, strict=True)))

    return slot_of(next(iter(productions), ""), root_kind)


def _choices(symbol: str, productions: Productions, passed: tuple[str, ...]) -> list[str]:
    """Return a symbol's choices, with those of any symbol among them in its place."""
    if symbol not in productions:
        return [symbol]
    further = (each for each in productions[symbol] if each not in passed)
    return list(
        dict.fromkeys(choice for each in further for choice in _choices(each, productions, (*passed, symbol)))
    )
