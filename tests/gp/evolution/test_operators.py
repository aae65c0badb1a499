from collections import Counter
from random import Random

import pytest

from gp import sexp
from gp.errors import UserError
from gp.evolution import operators
from gp.evolution.breed import breed
from gp.evolution.contest import Entrant
from gp.evolution.generate import Grower
from gp.evolution.operators import Parent
from gp.evolution.settings import Settings
from gp.problem import Outcome
from gp.trees.grammar import parse
from gp.trees.language import Language
from gp.trees.nested import from_nested, to_nested
from gp.trees.tree import children, depth
from tests.gp.languages import MIXED, random_trees

TREES = random_trees(400, max_start_depth=4)
SEVERAL = Language("several", {"aim": float, "fire": bool, "act": None}, MIXED.primitives)


def is_well_typed(tree, language=MIXED):
    return from_nested(to_nested(tree), language) == tree


def next_generation(trees, seed=0, language=MIXED, **settings):
    """Breed from trees that are in order, best first."""
    ranked = [Entrant(tree, merit=float(len(trees) - place)) for place, tree in enumerate(trees)]
    return [child.tree for child in breed(ranked, Grower(language, Settings(**settings), Random(seed)))]


def test_full_trees_reach_the_depth_and_grown_ones_vary():
    assert {depth(tree) for tree in random_trees(100, start_method="full", max_start_depth=4)} == {4}
    assert {depth(tree) for tree in random_trees(200, start_method="grow", max_start_depth=4)} == {
        0,
        1,
        2,
        3,
        4,
    }


def test_ramped_trees_cover_the_depths_and_differ():
    trees = random_trees(200, min_start_depth=2, max_start_depth=5)
    assert {depth(tree) for tree in trees[1::2]} == {2, 3, 4, 5}
    assert len(set(trees)) == 200


def test_first_trees_keep_to_width_and_size():
    trees = random_trees(200, max_start_width=6, max_start_depth=17, max_nodes=60)
    assert max(node.arity for tree in trees for node in tree) == 6
    assert max(map(len, trees)) <= 60
    assert all(map(is_well_typed, trees))


def test_crossover_keeps_types_and_every_node():
    grower, changed = Grower(MIXED, Settings(), Random(1)), 0
    for mother, father in zip(TREES, reversed(TREES), strict=True):
        daughter, son = operators.crossover(Parent(mother, grower), Parent(father, grower))
        assert is_well_typed(daughter) and is_well_typed(son)
        assert Counter(daughter + son) == Counter(mother + father)
        changed += daughter != mother
    assert changed > 350


@pytest.mark.parametrize(
    ("operator", "size_changes"),
    [
        (operators.replace, {-1, 0, 1}),
        (operators.remove, {-1}),
        (operators.insert, {1}),
        (operators.mutate_constant, {0}),
    ],
)
def test_mutations_keep_types(operator, size_changes):
    grower = Grower(MIXED, Settings(), Random(2))
    pairs = [(tree, child) for tree in TREES if (child := operator(Parent(tree, grower))) != tree]
    assert len(pairs) > 300
    assert all(is_well_typed(child) for _, child in pairs)
    assert {(len(child) > len(tree)) - (len(child) < len(tree)) for tree, child in pairs} == size_changes


@pytest.mark.parametrize(
    ("language", "narrowing"),
    [
        (MIXED, {}),
        (MIXED, {"grammar": "sums"}),
        (MIXED, {"drop": ["<", "is-positive", "constant"]}),
        (MIXED, {"functions": 2, "grammar": "sums"}),
        (SEVERAL, {}),
        (SEVERAL, {"functions": 1}),
    ],
)
def test_offspring_are_well_typed_within_the_limits_and_inside_the_grammar(language, narrowing):
    settings = {"max_depth": 6, "max_nodes": 40, **narrowing}
    root = Grower(language, Settings(**settings), Random()).root
    trees = first = random_trees(200, language, **settings)
    for generation in range(15):
        trees = next_generation(sorted(trees, key=len, reverse=True), generation, language, **settings)
        assert len(trees) == 200
        assert all(is_well_typed(tree, language) and parse(tree, root) for tree in trees)
    assert max(map(len, trees)) == 40 and 5 <= max(map(depth, trees)) <= 6
    assert len(set(trees) - set(first)) > 50
    assert not {node.name for tree in trees for node in tree} & set(narrowing.get("drop", ()))
    assert not root.fixed or {tree[0] for tree in trees} == {first[0][0]}


def test_a_grammar_can_tie_siblings_together():
    root = MIXED.breeding_root("sums")
    verdicts = [
        bool(parse(sexp.read(f"(if (< {pair}) (+ x x) (+ x x))", MIXED), root))
        for pair in ("x 1", "1 x", "1 1", "x x")
    ]
    assert verdicts == [True, True, False, False]
    trees = random_trees(200, grammar="sums", drop=["max"])
    pairs = {
        tuple(tree[at].name for at in children(tree, index))
        for tree in trees
        for index, node in enumerate(tree)
        if node.name == "<"
    }
    assert pairs == {("x", "constant"), ("constant", "x")}


@pytest.mark.parametrize(
    ("productions", "message"),
    [
        ({"sum": ["(+ sum sum)"]}, "cannot finish a tree.* sum"),
        ({"sum": ["(+ trem trem)"], "term": ["x"]}, "did you mean 'term'"),
        ({"sum": ["(< sum sum)"]}, "unknown float primitive '<'"),
        ({"sum": ["(- float)"]}, "should have 2 arguments"),
    ],
)
def test_a_faulty_grammar_is_refused(productions, message):
    with pytest.raises(UserError, match=message):
        Language("faulty", float, MIXED.primitives, {"mine": productions})


@pytest.mark.parametrize(
    ("narrowing", "message"),
    [
        ({"drop": ["x", "constant"]}, "cannot finish a tree"),
        ({"drop": ["mim"]}, "did you mean 'min'"),
        ({"grammar": "x"}, "it has sums"),
    ],
)
def test_a_faulty_narrowing_is_refused(narrowing, message):
    with pytest.raises(UserError, match=message):
        MIXED.breeding_root(**narrowing)


@pytest.mark.parametrize(
    "text", ["(+ arg0 1)", "(adf0 1 2)", "(functions (adf0 1 2) 1)", "(functions 1 (adf1 1 2))"]
)
def test_functions_cannot_recurse_or_be_missing(text):
    with pytest.raises(UserError, match="cannot stand here"):
        sexp.read(text, MIXED)


def test_guided_operators_cut_only_at_nodes_that_ran():
    tree = sexp.read("(if is-positive (+ x 1) (max 77 78))", MIXED)
    ranked = [Entrant(tree, outcomes=[Outcome(0, marks=bytes([1, 1, 1, 1, 1, 0, 0, 0]))], merit=0)] * 500

    def broken_up(guided):
        offspring = breed(ranked, Grower(MIXED, Settings(guided=guided), Random(0)))
        texts = [sexp.write(child.tree) for child in offspring]
        return sum(
            text.count("77.0") + text.count("78.0") != 2 * text.count("(max 77.0 78.0)") for text in texts
        )

    assert broken_up(guided=True) == 0 < broken_up(guided=False)


def test_elites_come_first_and_the_rest_is_copying():
    offspring = next_generation(TREES, elitism_rate=0.05, crossover_rate=0, mutation_rate=0, constant_rate=0)
    assert offspring[:20] == TREES[:20]
    assert set(offspring) <= set(TREES)


def test_mutation_rises_as_variety_falls():
    clones, rates = (
        [sexp.read("(x)", MIXED)] * 400,
        {"crossover_rate": 1, "mutation_rate": 0, "constant_rate": 0},
    )
    assert len(set(next_generation(clones, **rates))) == 1
    assert len(set(next_generation(clones, **rates, mutation_boost=1))) > 100
