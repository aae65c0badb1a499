"""From one ranked island to its trees in the next generation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gp.evolution import operators
from gp.evolution.contest import Entrant
from gp.evolution.generate import Grower, random_program
from gp.evolution.operators import Parent
from gp.evolution.ranking import fronts
from gp.evolution.selection import SELECTIONS, Selection
from gp.evolution.settings import Settings
from gp.trees.tree import Tree


@dataclass(frozen=True)
class Methods:
    """The parts of evolution that a user can replace."""

    selection: Selection | None = None  # by default, the one that the settings name
    crossover: Callable[[Parent, Parent], tuple[Tree, Tree]] = operators.crossover
    mutation: Callable[[Parent], Tree] = operators.mutate
    statistics: Mapping[str, Callable[[Sequence[Entrant]], float]] = field(default_factory=dict)


class Child(NamedTuple):
    tree: Tree
    parents: tuple[Entrant, ...]  # two after crossover; the first gave it its root


class _Parents(dict[Entrant, Parent]):
    def __init__(self, grower: Grower) -> None:
        self.grower = grower

    def __missing__(self, entrant: Entrant) -> Parent:
        marks = entrant.marks if self.grower.settings.guided else b""
        parent = self[entrant] = Parent(entrant.tree, self.grower, marks)
        return parent


def breed(ranked: Sequence[Entrant], grower: Grower, methods: Methods = Methods()) -> list[Child]:
    """Return as many as there were: the elites, then offspring."""
    settings, random, parents = grower.settings, grower.rng.random, _Parents(grower)
    offspring = [Child(each.tree, (each,)) for each in elites(ranked, settings)]
    if settings.method == "random":
        places = range(len(offspring), len(ranked))
        return offspring + [Child(random_program(grower, place), ()) for place in places]

    pick = (methods.selection or SELECTIONS[settings.selection])(ranked, settings, grower.rng)
    sameness = 1 - len({each.tree for each in ranked}) / len(ranked) if settings.mutation_boost else 0
    crossover_end = settings.crossover_rate * (1 - settings.mutation_boost * sameness)
    mutation_end = settings.crossover_rate + settings.mutation_rate
    constant_end = mutation_end + settings.constant_rate
    while len(offspring) < len(ranked):
        draw, mother = random(), pick()
        if draw < crossover_end:
            father = pick()
            daughter, son = methods.crossover(parents[mother], parents[father])
            offspring += Child(daughter, (mother, father)), Child(son, (father, mother))
        elif draw < constant_end:
            mutation = methods.mutation if draw < mutation_end else operators.mutate_constant
            offspring.append(Child(mutation(parents[mother]), (mother,)))
        else:
            offspring.append(Child(mother.tree, (mother,)))
    return offspring[: len(ranked)]


def elites(ranked: Sequence[Entrant], settings: Settings) -> list[Entrant]:
    """Any rate above zero keeps at least the winner. A Pareto front is kept whole, up to half the places."""
    count = max(round(settings.elitism_rate * len(ranked)), settings.elitism_rate > 0)
    if settings.pareto:
        count = max(count, min(sum(map(len, fronts(ranked)[:1])), len(ranked) // 2))
    return list(dict.fromkeys(ranked))[:count]
