"""States and populations as JSON. Trees are lists of numbers into one table of nodes, which is small and quick."""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

from gp.errors import UserError
from gp.evolution.loop import Champion, State
from gp.evolution.statistics import Individual
from gp.trees.language import Language
from gp.trees.nested import from_nested, to_nested
from gp.trees.tree import Node, Tree


class _NodeTable:
    def __init__(self) -> None:
        self._numbers: dict[Node, int] = defaultdict(count().__next__)

    def __call__(self, tree: Tree) -> list[int]:
        return list(map(self._numbers.__getitem__, tree))

    def dumps(self, **saved: Any) -> str:
        return json.dumps({**saved, "nodes": list(self._numbers)}, separators=(",", ":"))


def encode(state: State) -> str:
    numbered = _NodeTable()
    return numbered.dumps(
        generation=state.generation,
        champion=state.champion and {**state.champion._asdict(), "tree": numbered(state.champion.tree)},
        population=list(map(numbered, state.population)),
        parents=state.parents,
        rivals=[(place, numbered(tree)) for place, tree in state.rivals],
        front=[(score, numbered(tree)) for score, tree in state.front],
    )


def decode(text: str, language: Language) -> State:
    """Return the state, with every tree checked. Raises ValueError if the text is damaged."""
    try:
        saved = json.loads(text)
        nodes = [Node(*fields) for fields in saved["nodes"]]

        def tree(numbers: list[int]) -> Tree:
            return from_nested(to_nested(tuple(map(nodes.__getitem__, numbers))), language)

        best = saved["champion"]
        return State(
            generation=saved["generation"],
            population=list(map(tree, saved["population"])),
            champion=best and Champion(**{**best, "tree": tree(best["tree"])}),
            parents=list(map(tuple, saved["parents"])),
            rivals=[(place, tree(numbers)) for place, numbers in saved["rivals"]],
            front=[(score, tree(numbers)) for score, numbers in saved["front"]],
        )
    except (LookupError, TypeError) as error:
        raise ValueError(f"its contents are malformed ({error!r})") from None
    except UserError as error:
        raise UserError(f"the run's programs do not fit this version of the language: {error}") from None


def champion_generation(text: str) -> int:
    """This takes no language. Raises ValueError if the text is damaged."""
    try:
        return int(json.loads(text)["champion"]["generation"])
    except (LookupError, TypeError) as error:
        raise ValueError(f"its contents are malformed ({error!r})") from None


def encode_population(population: Sequence[Individual]) -> str:
    numbered = _NodeTable()
    return numbered.dumps(individuals=[(numbered(tree), *rest) for tree, *rest in population])


def decode_population(text: str) -> list[Individual]:
    saved = json.loads(text)
    nodes = [Node(*fields) for fields in saved["nodes"]]
    return [
        Individual(tuple(map(nodes.__getitem__, numbers)), island, score, tuple(parents))
        for numbers, island, score, parents in saved["individuals"]
    ]
