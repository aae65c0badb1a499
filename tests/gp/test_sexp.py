import re

import msgpack
import pytest

from gp import sexp
from gp.errors import UserError
from gp.trees.language import Language
from gp.trees.nested import from_nested, to_nested
from gp.trees.tree import MAX_DEPTH, MAX_NODES, children, depth, parent_of
from tests.gp.languages import MIXED, after, random_trees


def test_text_and_messages_round_trip():
    for tree in random_trees(300):
        assert sexp.read(sexp.write(tree), MIXED) == tree
        assert sexp.read(sexp.write(tree, width=30), MIXED) == tree
        assert from_nested(msgpack.unpackb(msgpack.packb(to_nested(tree))), MIXED) == tree


def test_parents_and_children_agree():
    for tree in random_trees(50):
        for parent in range(len(tree)):
            for position, child in enumerate(children(tree, parent)):
                assert parent_of(tree, child) == (parent, position)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("(+ x 1 2.5)", "(+ (x) 1.0 2.5)"),
        ("; a (comment\n(*\t1.0E10, -.5) ; another", "(* 10000000000.0 -0.5)"),
        ("-0.0", "0.0"),
        ("(after (do (note 3)) x x)", "(after (do (note 3)) (x) (x))"),
    ],
)
def test_reading(text, printed):
    assert sexp.write(sexp.read(text, MIXED)) == printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(+ 1\n  (* 2 3", "line 2, column 3: this '(' is never closed"),
        ("(+ 1 2))", "line 1, column 8: this ')' closes nothing"),
        ("(+ 1 2) 3", "line 1, column 9: text after the end"),
        (" ; nothing", "there is no program"),
        ("(+ 1\n (< 1 2))", "line 2, column 2: expected float here, but < gives bool"),
        ("(if 1 2 3)", "line 1, column 5: expected bool here, not 1"),
        ("(mim 1 2)", "unknown mixed primitive 'mim'; did you mean 'min'?"),
        ("(- 1 2 3)", "line 1, column 1: - takes 2 arguments, not 3"),
        ("(+ 1)", "+ takes at least 2 arguments, not 1"),
        ("(+ 1 ())", "column 6: a list must begin with the name"),
        ("((x) 1)", "column 1: a list must begin with the name"),
        ("(after (note 10) 1 1)", "column 14: Digit must be at most 9"),
        ("(after (note 1.5) 1 1)", "expected Digit here, not 1.5"),
        ("(+ 1 1e999)", "column 6: this number is too large"),
        ("(+ 1,5 2)", "column 5: write a decimal point as '.'"),
        ("(" * 100_000, "deeper than the limit of 200"),
        ("(+" + " 1" * MAX_NODES + ")", "more than the limit of 10,000 nodes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_and_placed(text, message):
    with pytest.raises(UserError, match=re.escape(message)):
        sexp.read(text, MIXED)


def test_the_limits_themselves_are_allowed():
    deepest = "(- 1 " * MAX_DEPTH + "(x)" + ")" * MAX_DEPTH
    assert depth(sexp.read(deepest, MIXED)) == MAX_DEPTH
    assert len(sexp.read("(+" + " 1" * (MAX_NODES - 1) + ")", MIXED)) == MAX_NODES
    with pytest.raises(UserError, match="deeper"):
        sexp.read(f"(- 1 {deepest})", MIXED)


@pytest.mark.parametrize(
    "nested", [None, "x", [], [1], {"x": 1}, ["+", 1, b"2"], float("nan"), True, 2**60, [["x"]]]
)
def test_ill_formed_messages_are_refused(nested):
    with pytest.raises(UserError):
        from_nested(nested, MIXED)


def test_a_language_that_cannot_finish_a_tree_names_the_type():
    with pytest.raises(UserError, match="returns action"):
        Language("endless", float, [after])
