import numpy as np
import pytest
from numba import njit

from gp import sexp
from gp.interpreters.compiled.interpreter import interpreter_of
from gp.interpreters.compiled.program import empty_program, load, marks_of
from gp.interpreters.plain import PlainProgram
from gp.trees.tree import MAX_DEPTH, MAX_NODES
from tests.gp.languages import MIXED, WORLD, random_trees

run = njit(interpreter_of(MIXED))
program = empty_program()


def world_at(x):
    return np.array([(x, 0)], WORLD)[0]


def compiled(tree, x):
    world = world_at(x)
    load(program, tree, MIXED)
    return run(program, world), world.log, marks_of(program, tree)


def plain(tree, x):
    world, program = world_at(x), PlainProgram(tree, MIXED)
    return program.run(world), world.log, program.marks()


@pytest.mark.parametrize("evaluate", [plain, compiled])
@pytest.mark.parametrize(
    ("text", "value", "log", "marks"),
    [
        ("(+ x 1 2)", 6, 0, "1111"),
        ("(- (/ x 2) (/ 1 0))", 0.5, 0, "1111111"),
        ("(if (< x 1) (* x x) (max x 7))", 7, 0, "1111000111"),
        ("(after (do (note 1) (note 2) (do (note 3))) 10 1)", 8, 123, "11111111111"),
        ("(if (or is-positive (is-noted 5 is-positive)) 1 2)", 1, 0, "11100010"),
        ("(if (and is-positive (< 2 1) (is-noted 5 is-positive)) 1 2)", 2, 0, "11111100001"),
        ("(if-noted 4 (if-positive 1 2) 3)", 1, 4, "111100"),
        ("(functions (- arg0 arg1) 7 (adf0 (adf0 x 1) (adf0 1 x)))", 4, 0, "111101111111"),
        ("(+" + " 1" * (MAX_NODES - 1) + ")", MAX_NODES - 1, 0, "1" * MAX_NODES),
        ("(- 1 " * MAX_DEPTH + "x" + ")" * MAX_DEPTH, 3, 0, "1" * (2 * MAX_DEPTH + 1)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_both_evaluators_follow_one_table(evaluate, text, value, log, marks):
    assert evaluate(sexp.read(text, MIXED), 3.0) == (value, log, bytes(map(int, marks)))


@pytest.mark.parametrize("functions", [0, 3])
def test_both_evaluators_agree_on_random_trees(functions):
    for tree in random_trees(500, max_start_depth=6, functions=functions):
        for x in (-1.5, 0.0, 2.0):
            assert compiled(tree, x) == plain(tree, x)
