import pytest

from farm.commands.reference import in_each_language
from gp import sexp
from gp.authoring.catalog import Catalog
from gp.authoring.shipped import SHIPPED
from gp.problem import Trial
from gp.trees.simplify import simplify
from tests.gp.interpreters.test_interpreter import plain
from tests.gp.languages import MIXED, random_trees


@pytest.mark.parametrize(
    ("text", "simple"),
    [
        ("(* (+ 1 2) x)", "(* 3.0 (x))"),
        ("(+ (+ 1 2 x) 4 5)", "(+ 3.0 (x) 4.0 5.0)"),
        ("(if (< 1 2) x (* x x))", "(x)"),
        (
            "(if (and (< 1 2) is-positive (< 2 1) is-positive) 1 2)",
            "(if (and (is-positive) (< 2.0 1.0)) 1.0 2.0)",
        ),
        ("(if (or (< 2 1) (< 3 1)) 1 2)", "2.0"),
        (
            "(after (do (do (note 1) (note 2)) (do (note 3))) 1 1)",
            "(after (do (note 1) (note 2) (note 3)) 1.0 1.0)",
        ),
        ("(* x 0)", "(* (x) 0.0)"),
        ("(* 1e300 1e300)", "(* 1e+300 1e+300)"),
        ("(functions (+ 1 1) arg0 (adf0 x x))", "(functions 2.0 (adf0 (x) (x)))"),
        ("(functions arg0 (if (< 2 1) (adf0 x x) 7))", "7.0"),
    ],
)
def test_simplifying(text, simple):
    assert sexp.write(simplify(sexp.read(text, MIXED), MIXED)) == simple


@pytest.mark.parametrize("functions", [0, 2])
def test_values_and_effects_stay_the_same(functions):
    trees = random_trees(500, max_start_depth=6, functions=functions)
    simple = [simplify(tree, MIXED) for tree in trees]
    assert sum(map(len, simple)) < sum(map(len, trees))
    for x in (-1.5, 2.0):
        assert [plain(tree, x)[:2] for tree in simple] == [plain(tree, x)[:2] for tree in trees]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_simplified_program_plays_the_same_games(name):
    for problem in in_each_language(Catalog(), name):
        pairs = [(tree, simplify(tree, problem.language)) for tree in random_trees(300, problem.language)]
        changed = [pair for pair in pairs if pair[0] != pair[1]][:30]
        assert changed
        for seed, pair in enumerate(changed):
            before, after = (problem.play(Trial((tree, *problem.opponents[:1]), seed)) for tree in pair)
            assert before == after
