"""Random trees: Koza's grow, full and ramped half-and-half, and weighted sums."""

from functools import partial
from random import Random

from gp.errors import UserError
from gp.evolution.settings import Settings
from gp.evolution.sums import Sums, Term, with_terms
from gp.trees.grammar import Rule, Slot, parse, reachable
from gp.trees.language import Language
from gp.trees.tree import Node, Tree, depth

TRIES_FOR_NOVELTY = 10
NODES_A_TERM = 3


class Grower:
    """Makes random subtrees of a language, as a run's settings narrow it."""

    def __init__(self, language: Language, settings: Settings, rng: Random) -> None:
        self.language, self.settings, self.rng = language, settings, rng
        self.root = language.breeding_root(settings.grammar, settings.drop, settings.functions, settings.add)
        slots = reachable(self.root)
        # Where types are the only rule, a node's kind gives its slot and no tree need be parsed.
        # Under a loose grammar, that is the kind's slot nearest the root.
        is_loose = (settings.loose_grammar or not settings.grammar) and not self.root.fixed
        self.has_subtypes = language.has_subtypes
        if self.has_subtypes and settings.loose_grammar:
            raise UserError("loose-grammar needs a language in which no type stands for another")
        is_loose = is_loose and not self.has_subtypes
        self.slot_of_kind = {slot.kind.name: slot for slot in reversed(slots)} if is_loose else {}
        self._candidates: dict[tuple[Slot, int, bool], list[Rule]] = {}

    def tree(self, slot: Slot, depth: int, full: bool = False) -> Tree:
        """Return a subtree for `slot`, no deeper than `depth` unless its type demands it.

        Once it nears the size limit, the remaining slots are closed as shallowly as they can be.
        """
        nodes: list[Node] = []
        open_slots, crowded, random = [(slot, depth)], self.settings.max_nodes // 2, self.rng.random
        while open_slots:
            slot, depth = open_slots.pop()
            if len(nodes) + len(open_slots) >= crowded:
                depth = 0
            rules = self._candidates.get((slot, depth, full)) or self._find_candidates(slot, depth, full)
            rule = rules[int(random() * len(rules))]
            nodes.append(node := self.node(rule, widen=depth > 0))
            if node.arity:
                below = depth if slot.fixed else depth - 1
                open_slots += [(each, below) for each in reversed(rule.slots_for(node.arity))]
        return tuple(nodes)

    def node(self, rule: Rule, widen: bool = True) -> Node:
        primitive, arity = rule.primitive, len(rule.slots)
        if primitive.range is not None:
            return primitive.node(value=primitive.range.draw(self.rng))
        if primitive.variadic and widen:
            arity = self.rng.randint(arity, max(arity, self.settings.max_start_width))
        return primitive.shared_node(arity)

    def allows(self, tree: Tree) -> bool:
        """Whether a whole program keeps to the limits and the grammar."""
        has_room = len(tree) <= self.settings.max_nodes and depth(tree) <= self.settings.max_depth
        return has_room and (bool(self.slot_of_kind) or parse(tree, self.root) is not None)

    def _find_candidates(self, slot: Slot, depth: int, full: bool) -> list[Rule]:
        fitting = [rule for rule in slot.rules if rule.height <= max(depth, slot.height)]
        fitting = [rule for rule in fitting for _ in range(rule.primitive.weight)]
        functions = [rule for rule in fitting if rule.slots]
        return self._candidates.setdefault((slot, depth, full), functions if full and functions else fitting)


def first_population(language: Language, settings: Settings, rng: Random, given: list[Tree]) -> list[Tree]:
    """Return `given`, then random trees that differ where the language has enough to offer."""
    grower = Grower(language, settings, rng)
    if len(given) > settings.population:
        raise UserError(f"{len(given)} seed programs do not fit in a population of {settings.population}")
    for number, tree in enumerate(given, 1):
        if parse(tree, grower.root) is None:
            raise UserError(
                f"seed program {number} does not keep to the settings grammar, drop, add and functions"
            )
    population, seen = list(given), set(given)
    while len(population) < (settings.assessment_pool or settings.population):
        for _ in range(TRIES_FOR_NOVELTY):
            tree = random_program(grower, len(population))
            if tree not in seen:
                break
        population.append(tree)
        seen.add(tree)
    return population


def random_program(grower: Grower, number: int) -> Tree:
    """Return a tree by the start method. Ramping goes by its number in the population."""
    settings = grower.settings
    deepest, full = min(settings.max_start_depth, settings.max_depth), settings.start_method == "full"
    if settings.start_method == "ramped":
        depths = range(min(settings.min_start_depth, deepest), deepest + 1)
        deepest, full = depths[number // 2 % len(depths)], number % 2 == 1
    for limit in [*range(deepest, 0, -1), *[0] * TRIES_FOR_NOVELTY]:
        tree = grower.tree(grower.root, limit, full)
        if settings.start_method == "sums":
            tree = with_terms(tree, grower.root, partial(_random_terms, limit=limit, grower=grower))
        if grower.allows(tree):
            return tree
    raise UserError(f"a {grower.language.name} program needs a larger max-depth or max-nodes")


def _random_terms(sums: Sums, old: list[Term], limit: int, grower: Grower) -> list[Term]:
    """Some of the inputs, each with a random weight. The last tries to fit the limits have one alone."""
    assert sums.constant.range is not None
    inputs, rng = sums.inputs(), grower.rng
    most = min(len(inputs), max(1, (grower.settings.max_nodes - 1) // NODES_A_TERM * bool(limit)))
    chosen = sorted(rng.sample(range(len(inputs)), rng.randint(min(1, most), most)))
    return [Term(sums.constant.range.draw(rng), inputs[number]) for number in chosen]
