from collections.abc import Sequence
from typing import Annotated, Any, NewType

import numpy as np
import pytest
from numpy.typing import NDArray

import gp
from gp import sexp
from gp.arithmetic import ADD, MULTIPLY
from gp.trees.kinds import Kind


class Animal:
    pass


class Dog(Animal):
    pass


@pytest.mark.parametrize(
    ("given", "wanted", "fits"),
    [
        (list[str], list[float], False),
        (dict[str, int], dict[str, float], False),
        (list[float], Sequence[float], True),
        (list[float], list, True),
        (NDArray[np.float64], np.ndarray, True),
        (Dog, Animal, True),
        (Animal, Dog, False),
        (int, float, True),
        (float, int, False),
        (bool, int, False),
        (bool, float, False),
        (Annotated[float, "Angle"], float, False),
        (int, Annotated[float, "Angle"], False),
        (NewType("Count", int), float, False),
        (int, int | str, True),
        (int | str, int, False),
        (Dog, Any, True),
    ],
)
def test_what_may_stand_for_what(given, wanted, fits):
    assert Kind.of(given).fits(Kind.of(wanted)) == fits


def test_a_whole_input_serves_real_primitives():
    rows = [(rooms, area) for rooms in range(1, 6) for area in (0.5, 1.5)]
    problem = gp.define(
        [ADD, MULTIPLY, gp.constants(float, -1, 1)],
        lambda program: [abs(program(rooms, area) - rooms * area) for rooms, area in rows],
        inputs={"rooms": int, "area": float},
        minimise=True,
    )
    assert gp.evolve(problem, population=100, generations=10, target=0).score == 0


def test_breeding_keeps_to_subtypes_and_every_tree_reads_back():
    def dog() -> Dog:
        return Dog()

    def animal() -> Animal:
        return Animal()

    def pup(parent: Dog) -> Dog:
        assert type(parent) is Dog
        return parent

    def weight(creature: Animal) -> float:
        return 1.5

    def tricks(creature: Dog, times: int) -> int:
        assert (type(creature), type(times)) == (Dog, int)
        return times

    words = [dog, animal, pup, weight, tricks, ADD, gp.typed(int.__add__, "+", [int, int], int)]
    problem = gp.define(
        [*words, gp.constants(int, 0, 3), gp.constants(float, 0, 1)], lambda program: program()
    )
    history = gp.evolve(problem, population=80, generations=8, max_nodes=40, keep_populations=True).history
    trees = {each.tree for generation in history for each in generation.population}
    assert all(sexp.read(sexp.write(tree), problem.language) == tree for tree in trees)
    assert all(any(part in sexp.write(tree) for tree in trees) for part in ("(weight (pup", "(+ (tricks"))


def test_what_can_stand_nowhere_is_named_at_the_start():
    def words() -> list[str]:
        return ["ten", "thousand", "cats"]

    def readings() -> list[float]:
        return [0.5]

    def count(values: list[float]) -> float:
        return len(values)

    problem = gp.define([words, readings, count], lambda program: program("a"), inputs={"label": str})
    with pytest.warns(UserWarning, match="is never used") as told:
        assert gp.evolve(problem, population=20, generations=2).score == 1
    assert [str(each.message).split()[0] for each in told] == ["words", "label"]


def test_two_types_of_one_name_are_refused():
    words = [gp.constants(Annotated[int, "Size"], 0, 1), gp.constants(Annotated[float, "Size"], 0, 1)]
    with pytest.raises(gp.UserError, match="two different types are named Size"):
        gp.define(words, lambda program: 0)
