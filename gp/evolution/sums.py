"""Programs as weighted sums, `(+ (* 0.3 a) (* -2 b) ...)`, whose terms are any subtrees."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from gp.errors import UserError
from gp.trees.grammar import Slot, parse
from gp.trees.primitives import CONSTANT_NAME, Primitive
from gp.trees.tree import Tree, children, subtree


class Term(NamedTuple):
    weight: float
    factor: Tree  # empty in the constant term


class Sums(NamedTuple):
    """The words that spell a sum in one slot."""

    slot: Slot
    plus: Primitive
    times: Primitive
    constant: Primitive

    @classmethod
    def of(cls, slot: Slot) -> Sums:
        words = {rule.primitive.name: rule.primitive for rule in slot.rules if set(rule.slots) <= {slot}}
        found = [words[name] for name in ("+", "*", CONSTANT_NAME) if name in words]
        if [len(each.parameters) for each in found] != [2, 2, 0] or getattr(
            found[2].range, "base", 0
        ) is not float:
            raise UserError(
                f"a weighted sum needs +, * and real constants of {slot.kind.name}, which these programs lack; "
                "give another start-method than sums, and tuning-terms 0"
            )
        return cls(slot, *found)

    def terms(self, tree: Tree) -> list[Term]:
        """Multiply out the constants, and collect like terms."""
        weights: defaultdict[Tree, float] = defaultdict(float)
        for weight, factor in self._multiplied_out(tree, 1.0):
            weights[factor] += weight
        return [Term(weight, factor) for factor, weight in weights.items()]

    def _multiplied_out(self, tree: Tree, weight: float) -> Iterator[Term]:
        parts = [subtree(tree, child) for child in children(tree, 0)]
        if tree[0].value is not None:
            yield Term(weight * tree[0].value, ())
        elif tree[0].name == self.plus.name:
            for part in parts:
                yield from self._multiplied_out(part, weight)
        elif (
            tree[0].name == self.times.name
            and len(parts) == 2
            and any(part[0].value is not None for part in parts)
        ):
            (number,), other = parts if parts[0][0].value is not None else reversed(parts)
            yield from self._multiplied_out(other, weight * (number.value or 0))
        else:
            yield Term(weight, tree)

    def tree(self, terms: list[Term]) -> Tree:
        if len(terms) == 1:
            assert self.constant.range is not None
            weight, factor = (
                self.constant.node(value=self.constant.range.kept(terms[0].weight)),
                terms[0].factor,
            )
            return (self.times.shared_node(2), weight, *factor) if factor else (weight,)
        half = len(terms) // 2
        parts = [[term] for term in terms] if self.plus.variadic else [terms[:half], terms[half:]]
        return (self.plus.shared_node(len(parts)), *chain.from_iterable(map(self.tree, parts)))

    def inputs(self) -> list[Tree]:
        leaves = (rule.primitive for rule in self.slot.rules if not rule.slots)
        return [(each.shared_node(0),) for each in leaves if each.range is None]


def with_terms(tree: Tree, root: Slot, change: Callable[[Sums, list[Term]], list[Term]]) -> Tree:
    """Return a program whose sum, or each of whose named trees' sums, has other terms."""
    slots = parse(tree, root) or [root]
    for start in reversed(list(_tops(tree, slots, 0))):
        sums, old = Sums.of(slots[start]), subtree(tree, start)
        terms = change(sums, sums.terms(old))
        tree = tree[:start] + (sums.tree(terms) if terms else old) + tree[start + len(old) :]
    return tree


def _tops(tree: Tree, slots: list[Slot], start: int) -> Iterator[int]:
    if slots[start].fixed:
        for child in children(tree, start):
            yield from _tops(tree, slots, child)
    else:
        yield start
