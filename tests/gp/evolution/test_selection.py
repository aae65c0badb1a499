import math
from collections import Counter
from random import Random

import pytest

from gp import sexp
from gp.evolution.contest import Entrant
from gp.evolution.diversity import biggest_executed_subtree, total_overlaps
from gp.evolution.ranking import fronts, rank
from gp.evolution.selection import SELECTIONS
from gp.evolution.settings import Settings
from gp.problem import Outcome
from gp.trees.tree import subtree
from tests.gp.languages import MIXED, random_trees

TREES = random_trees(100, max_start_depth=4)


def entrant(merit, text="1", cases=(), marks=b"", minimise=False):
    score = -merit if minimise else merit
    return Entrant(
        sexp.read(text, MIXED), outcomes=[Outcome(score, {}, cases, marks)], score=score, merit=merit
    )


def chances(entrants, **values):
    settings = Settings(**values)
    pick = SELECTIONS[settings.selection](entrants, settings, Random(5))
    counts = Counter(pick() for _ in range(40_000))
    return [counts[each] / 40_000 for each in entrants]


@pytest.mark.parametrize(
    ("merits", "settings", "expected"),
    [
        ((4, 3, 2, 1), {"tournament_size": 2}, (7 / 16, 5 / 16, 3 / 16, 1 / 16)),
        ((2, 1), {"tournament_size": 5}, (31 / 32, 1 / 32)),
        ((9, 2, 1), {"selection": "rank"}, (2 / 3, 1 / 3, 0)),
        ((9, 2, 1), {"selection": "rank", "rank_pressure": 1.5}, (3 / 6, 2 / 6, 1 / 6)),
        ((6, 3, 1, -math.inf), {"selection": "proportionate"}, (0.6, 0.3, 0.1, 0)),
        ((0, -1, -3, -math.inf), {"selection": "proportionate"}, (4 / 7, 2 / 7, 1 / 7, 0)),
        ((-math.inf, -math.inf), {"selection": "proportionate"}, (0.5, 0.5)),
    ],
)
def test_chances(merits, settings, expected):
    assert chances(list(map(entrant, merits)), **settings) == pytest.approx(expected, abs=0.01)


def test_proportionate_selection_favours_the_smaller_of_equals():
    assert (
        0.504 < chances([entrant(120), entrant(120, f"(+{' 1' * 50})")], selection="proportionate")[0] < 0.53
    )


@pytest.mark.parametrize("sign", [1, -1])
def test_lexicase_picks_specialists(sign):
    tables = [(9, 0, 0), (0, 9, 5), (8, 8, 4), (0, 0, 5)]
    entrants = [
        entrant(sum(row), cases=tuple(sign * case for case in row), minimise=sign < 0) for row in tables
    ]
    assert chances(entrants, selection="lexicase") == pytest.approx([1 / 3, 2 / 3, 0, 0], abs=0.01)
    assert chances(entrants, selection="epsilon-lexicase")[2] > 0.3


def order(entrants, **settings):
    return [entrants.index(each) for each in rank(entrants, Settings(**settings), Random(1))]


def test_size_ranks_equals_and_never_outweighs_a_score():
    assert order([entrant(-math.inf), entrant(1, "(+ 1 2)"), entrant(1), entrant(2, "(+ 1 2 3)")]) == [
        3,
        2,
        1,
        0,
    ]


def test_diversity_ranks_the_unusual_above_its_equals():
    entrants = [
        entrant(1, "(+ (* x x) 1)"),
        entrant(1, "(max (- 5 6) (- 7 8))"),
        entrant(1, "(- (* x x) 2)"),
        entrant(2, "(* x x)"),
    ]
    assert order(entrants, ranking="diversity")[:2] == [3, 1]


def test_only_the_biggest_wholly_executed_subtree_counts():
    tree = sexp.read("(if (< x 1) (+ x (* x 2)) (+ 1 2 3 4 5 6))", MIXED)
    assert sexp.write(biggest_executed_subtree(tree, bytes([1] * 9 + [0] * 7))) == "(+ (x) (* (x) 2.0))"


def test_overlaps_equal_those_found_pair_by_pair():
    trees = [*TREES, *TREES[:9], *(subtree(tree, len(tree) > 1) for tree in TREES[:30])]
    parts = [{subtree(tree, index) for index in range(len(tree))} for tree in trees]
    expected = [
        sum(max(map(len, ours & theirs), default=0) for theirs in parts if theirs is not ours)
        for ours in parts
    ]
    assert total_overlaps(trees) == expected


def test_the_first_front_is_what_nothing_dominates():
    rng = Random(2)
    entrants = [Entrant(tree, merit=rng.random() + len(tree) / 50) for tree in TREES]
    undominated = {
        each
        for each in entrants
        if not any(other.merit > each.merit and len(other.tree) <= len(each.tree) for other in entrants)
    }
    assert set(fronts(entrants)[0]) == undominated
    ranked = rank([*entrants, *undominated], Settings(pareto=True), rng)
    assert set(ranked[: len(undominated)]) == undominated == set(ranked[len(entrants) :])
