import math
from random import Random

import pytest
from scipy import stats

from gp.analysis.comparison import compare, holm, mann_whitney, summarise
from gp.errors import UserError


def samples():
    rng = Random(1)
    for sizes in [(1, 1), (1, 5), (3, 3), (8, 8), (5, 40), (9, 9), (30, 30), (30, 12)] * 4:
        for digits in (0, 12):  # with ties, and without
            shift = rng.uniform(-2, 2)
            yield [[round(rng.gauss(shift * side, 2), digits) for _ in range(sizes[side])] for side in (0, 1)]


def test_the_effect_size_is_the_share_of_pairs_won():
    for first, second in samples():
        won = sum((one > other) + (one == other) / 2 for one in first for other in second)
        assert mann_whitney(first, second)[0] == pytest.approx(won / len(first) / len(second))


def test_intervals_agree_with_scipy():
    for _, scores in samples():
        summary = summarise(scores)
        if len(set(scores)) > 1:
            theirs = stats.ttest_1samp(scores, 0).confidence_interval()
            assert summary.interval == pytest.approx(theirs, abs=1e-9)
        assert summary.median == pytest.approx(stats.scoreatpercentile(scores, 50))


def test_holm_multiplies_by_the_tests_left_and_keeps_the_order():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.9]) == [1, 1]


def test_every_pair_is_compared():
    result = compare({"low": [1, 2, 3, 4], "high": [5, 6, 7, 8], "one": [4.5]})
    assert result.groups["one"] == (1, 4.5, 4.5, None)
    assert result.differences[0] == ("low", "high", 0, pytest.approx(2 / 70), pytest.approx(6 / 70))
    assert [each[:3] for each in result.differences[1:]] == [("low", "one", 0), ("high", "one", 1)]


def test_groups_of_one_value_do_not_differ():
    assert compare({"a": [2, 2], "b": [2, 2]}).differences == [("a", "b", 0.5, 1, 1)]


@pytest.mark.parametrize("scores", [[], [1, math.nan], [math.inf]])
def test_a_group_needs_finite_scores(scores):
    with pytest.raises(UserError, match="bad cannot be compared"):
        compare({"good": [1], "bad": scores})
