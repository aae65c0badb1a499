"""Crossover and mutation. Offspring keep to the grammar and the limits, or else the parent stands in."""

from collections.abc import Sequence
from itertools import compress

from gp.evolution.generate import Grower
from gp.trees.grammar import Slot, parse
from gp.trees.tree import Tree, children, depth, levels, parent_of, subtree, subtree_end, with_node

CUT_TRIES = 12


class Parent:
    """A tree, and what operators need to know of it, worked out once however often it is picked."""

    __slots__ = ("_levels", "_slots", "cuts", "grower", "tree")

    def __init__(self, tree: Tree, grower: Grower, marks: bytes = b"") -> None:
        """With `marks`, it is cut only at nodes that ran."""
        self.tree, self.grower = tree, grower
        self._levels: list[int] = []
        self._slots = [] if grower.slot_of_kind else parse(tree, grower.root) or []
        self.cuts: Sequence[int] = range(len(tree))
        if self._slots:
            self.cuts = [index for index, slot in enumerate(self._slots) if not slot.fixed]
        if marks:
            self.cuts = list(compress(self.cuts, map(marks.__getitem__, self.cuts))) or self.cuts

    def random_cut(self) -> int:
        return self.cuts[int(self.grower.rng.random() * len(self.cuts))]

    def slot(self, cut: int) -> Slot:
        return self._slots[cut] if self._slots else self.grower.slot_of_kind[self.tree[cut].kind]

    def allows(self, cut: int, branch: Tree) -> bool:
        """Whether a well-typed branch may stand at `cut`."""
        if self._slots:
            return parse(branch, self._slots[cut]) is not None
        return branch[0].kind == self.tree[cut].kind

    def graft(self, cut: int, branch: Tree) -> Tree:
        """Return the tree with `branch` in place of the subtree at `cut`, unless that passes a limit."""
        tree, settings = self.tree, self.grower.settings
        child = tree[:cut] + branch + tree[subtree_end(tree, cut) :]
        if len(child) > settings.max_nodes:
            return tree
        if cut + len(branch) > settings.max_depth:
            self._levels = self._levels or levels(tree)
            room = settings.max_depth - self._levels[cut]
            if len(branch) > room and depth(branch) > room:
                return tree
        return child


def crossover(mother: Parent, father: Parent) -> tuple[Tree, Tree]:
    """Swap two subtrees."""
    for _ in range(CUT_TRIES):
        hers, his = mother.random_cut(), father.random_cut()
        kind = mother.tree[hers].kind
        if mother.grower.has_subtypes:
            wanted = mother.slot(hers).kinds
            matches = [
                cut
                for cut in father.cuts
                if father.tree[cut].kind in wanted and kind in father.slot(cut).kinds
            ]
            his = father.grower.rng.choice(matches or [his])
        elif father.tree[his].kind != kind:
            matches = [cut for cut in father.cuts if father.tree[cut].kind == kind]
            his = father.grower.rng.choice(matches or [his])
        her_branch, his_branch = subtree(mother.tree, hers), subtree(father.tree, his)
        if mother.allows(hers, his_branch) and father.allows(his, her_branch):
            return mother.graft(hers, his_branch), father.graft(his, her_branch)
    return mother.tree, father.tree


def replace(parent: Parent) -> Tree:
    """Put a random subtree in place of one."""
    cut, grower = parent.random_cut(), parent.grower
    return parent.graft(cut, grower.tree(parent.slot(cut), grower.settings.mutation_depth))


def remove(parent: Parent) -> Tree:
    """Drop a spare argument of a variadic form, or else lift a node into its parent's place."""
    tree = parent.tree
    for _ in range(CUT_TRIES):
        if cut := parent.random_cut():
            above, _ = parent_of(tree, cut)
            node, branch = tree[above], subtree(tree, cut)
            primitive = parent.grower.language.primitive_of(node)
            if primitive.variadic and node.arity > len(primitive.parameters):
                rest = tree[above + 1 : cut] + tree[cut + len(branch) : subtree_end(tree, above)]
                branch = (primitive.shared_node(node.arity - 1), *rest)
            if not parent.slot(above).fixed and parent.allows(above, branch):
                return parent.graft(above, branch)
    return tree


def insert(parent: Parent) -> Tree:
    """Give a variadic form one more argument, or else put a new node above an old one."""
    for _ in range(CUT_TRIES):
        cut = parent.random_cut()
        old = subtree(parent.tree, cut)
        change = _widened if parent.grower.language.primitive_of(old[0]).variadic else _wrapped
        branch = change(old, parent.slot(cut), parent.grower)
        if branch and parent.allows(cut, branch):
            return parent.graft(cut, branch)
    return parent.tree


def _widened(branch: Tree, slot: Slot, grower: Grower) -> Tree:
    rule = slot.named(branch[0].name)[0]
    place = grower.rng.choice([*children(branch, 0), len(branch)])
    new = grower.tree(rule.slots[-1], grower.settings.mutation_depth)
    return (rule.primitive.shared_node(branch[0].arity + 1), *branch[1:place], *new, *branch[place:])


def _wrapped(branch: Tree, slot: Slot, grower: Grower) -> Tree:
    """Return a new subtree with `branch` as a child of its root, or nothing if no primitive can take it."""
    wrappers = [rule for rule in slot.rules if slot.kind in rule.primitive.parameters]
    if not wrappers:
        return ()
    rule = grower.rng.choice(wrappers)
    nodes = [grower.node(rule)]
    slots = rule.slots_for(nodes[0].arity)
    kept = grower.rng.choice([position for position, each in enumerate(slots) if each.kind == slot.kind])
    for position, each in enumerate(slots):
        nodes += branch if position == kept else grower.tree(each, grower.settings.mutation_depth - 1)
    return tuple(nodes)


MUTATIONS = {"replace": replace, "remove": remove, "insert": insert}


def mutate(parent: Parent) -> Tree:
    """Replace, remove or insert, with equal chance (Johansen, section 4.3.3)."""
    return MUTATIONS[parent.grower.rng.choice(parent.grower.settings.mutations)](parent)


def mutate_constant(parent: Parent) -> Tree:
    """Move one constant a little."""
    tree, rng = parent.tree, parent.grower.rng
    places = [cut for cut in parent.cuts if tree[cut].value is not None]
    if not places:
        return tree
    cut = rng.choice(places)
    source = parent.grower.language.primitive_of(tree[cut])
    assert source.range is not None
    return with_node(tree, cut, source.node(value=source.range.nudge(tree[cut].value, rng)))
