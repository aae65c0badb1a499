"""A tree is an immutable flat tuple of nodes in prefix order, so a subtree is a slice."""

from typing import NamedTuple

MAX_NODES = 10_000
MAX_DEPTH = 200
MAX_FUNCTIONS = 4  # automatically defined ones
FUNCTION_ARITY = 2

type Constant = bool | int | float


class Node(NamedTuple):
    name: str  # of its primitive
    arity: int
    kind: str  # the type that it returns
    value: Constant | None = None  # set for a constant alone


type Tree = tuple[Node, ...]


def subtree_end(tree: Tree, start: int) -> int:
    """Return the index just past the subtree at `start`."""
    end = start + 1
    while start < end:
        end += tree[start].arity
        start += 1
    return end


def subtree(tree: Tree, start: int) -> Tree:
    return tree[start : subtree_end(tree, start)]


def with_node(tree: Tree, place: int, node: Node) -> Tree:
    return (*tree[:place], node, *tree[place + 1 :])


def children(tree: Tree, parent: int) -> list[int]:
    """Return the index of each child of the node at `parent`."""
    starts = [parent + 1] if tree[parent].arity else []
    for _ in range(tree[parent].arity - 1):
        starts.append(subtree_end(tree, starts[-1]))
    return starts


def parent_of(tree: Tree, child: int) -> tuple[int, int]:
    """Return the index of a node's parent, and the node's position among its children."""
    parent, position = child - 1, 0
    while tree[parent].arity <= position:
        position += 1 - tree[parent].arity
        parent -= 1
    return parent, position


def levels(tree: Tree) -> list[int]:
    """Return how far each node is below the root."""
    found, waiting = [], [0]
    for node in tree:
        level = waiting.pop()
        found.append(level)
        if node.arity:
            waiting += (level + 1,) * node.arity
    return found


def depth(tree: Tree) -> int:
    """Return the number of edges on the longest path down from the root."""
    return max(levels(tree))
