"""How much of what a tree executes is common to others (Holm and Nielsen's diversity ranking).

Each tree contributes its biggest subtree in which every node ran. The overlap of two trees is the size of the
largest subtree that those two have in common.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from gp.trees.tree import Tree


def biggest_executed_subtree(tree: Tree, marks: bytes) -> Tree:
    """Of equals, the first in prefix order."""
    if 0 not in marks:
        return tree
    best = 0, 0
    ends: list[int] = []
    unexecuted = len(tree)  # the nearest such node after the one in hand
    for index in reversed(range(len(tree))):
        arity = tree[index].arity
        end = ends[-arity] if arity else index + 1
        ends[len(ends) - arity :] = [end]
        if not marks[index]:
            unexecuted = index
        elif end <= unexecuted and end - index >= best[1] - best[0]:
            best = index, end
    return tree[best[0] : best[1]]


def total_overlaps(cores: Sequence[Tree]) -> list[int]:
    """Return each tree's overlap with every other, summed. Sets of trees are bit sets, so no pair is visited."""
    copies: dict[Tree, int] = defaultdict(int)
    for place, core in enumerate(cores):
        copies[core] |= 1 << place
    numbers: dict[Any, int] = {}
    parts = {core: _subtrees(core, numbers) for core in copies}
    holders = [0] * len(numbers)
    for core, subtrees in parts.items():
        for _, number in subtrees:
            holders[number] = holders[number] | copies[core] if holders[number] else copies[core]
    totals = {}
    for core, subtrees in parts.items():
        total, met, count = -len(core), 0, 0  # it meets itself too
        for size, number in subtrees:
            met |= holders[number]
            total += size * (met.bit_count() - count)
            count = met.bit_count()
        totals[core] = total
    return [totals[core] for core in cores]


def _subtrees(tree: Tree, numbers: dict[Any, int]) -> list[tuple[int, int]]:
    """Return (size, number) for each distinct subtree, largest first. Equal subtrees get one number."""
    found = set()
    below: list[int] = []
    ends: list[int] = []
    for index in reversed(range(len(tree))):
        node = tree[index]
        rest = len(below) - node.arity
        number = numbers.setdefault((node, *below[rest:]), len(numbers))
        end = ends[rest] if node.arity else index + 1
        below[rest:], ends[rest:] = [number], [end]
        found.add((end - index, number))
    return sorted(found, reverse=True)
