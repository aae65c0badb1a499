import msgpack
import numpy as np
import pytest

from gp.problem import Outcome, Trial
from gp.trees.nested import to_nested
from gp.trees.tree import Node
from protocol.errors import PeerError
from protocol.payload import (
    FULL_CHUNK_BYTES,
    pack_tree,
    pack_trials,
    plain_result,
    unpack_results,
    unpack_trials,
)


def call(*values):
    return (
        Node("do", len(values) + 1, "any"),
        Node("x", 0, "any"),
        *(Node("c", 0, "any", v) for v in values),
    )


TREE = call(1.5)


@pytest.mark.parametrize("tree", [TREE, TREE[2:], call(0, 0.0, False, 1, True, 0.1), call(*range(70_000))])
def test_a_tree_travels_as_nested_arrays(tree):
    assert pack_tree(tree) == msgpack.packb(to_nested(tree))


def test_each_distinct_tree_travels_once():
    trials = [((call(1), call(1.0)), 5, 9, ""), ((call(1),), np.int64(6), 0, "{}")]
    trees, rows = unpack_trials(pack_trials(trials))
    assert repr(trees) == "[['do', ['x'], 1], ['do', ['x'], 1.0]]"
    assert rows == [[[0, 1], 5, 9, ""], [[0], 6, 0, "{}"]]


def test_a_full_chunk_leaves_the_rest_out():
    payload = pack_trials([((call(*[seed + 0.5] * 9000),), seed, 0, "") for seed in range(20)])
    assert [seed for _, seed, *_ in unpack_trials(payload)[1]] == list(range(13))
    assert len(payload) < 1.1 * FULL_CHUNK_BYTES


@pytest.mark.parametrize(
    ("rows", "field"),
    [
        ([], "trials.rows"),
        ([[[0], 1]], "trial must"),
        ([[[], 1, False, ""]], "trial.programs"),
        ([[[1], 1, False, ""]], "trial.programs"),
        ([[[-1], 1, False, ""]], "trial.programs"),
        ([[[0], 2**63, False, ""]], "trial.seed"),
        ([[[0], 1, 24, ""]], "trial.flags"),
        ([[[0], 1, 0, 7]], "trial.changes"),
    ],
)
def test_a_bad_trial_is_named(rows, field):
    with pytest.raises(PeerError, match=field):
        unpack_trials(msgpack.packb([[1.0], rows]))


def test_numpy_results_travel():
    outcome = Outcome(np.float32(0.5), {"frames": np.int64(3)}, np.array([1, 2]), np.ones(3, np.uint8))
    data = msgpack.packb([plain_result([outcome], [TREE])])
    assert unpack_results(data, [Trial((TREE,), 0, True)]) == [[[0.5, {"frames": 3}, [1.0, 2.0], b"\1\1\1"]]]


GOOD = [1.0, {}, [], b""]


@pytest.mark.parametrize(
    ("results", "field"),
    [
        ([], "results must"),
        ([[GOOD], [GOOD]], "results must"),
        ([[GOOD, GOOD]], "one outcome for each"),
        ([[GOOD[:3]]], "outcome must"),
        ([[[None, {}, [], b""]]], "outcome.score"),
        ([[[1.0, {"frames": 1.5}, [], b""]]], "outcome.counters"),
        ([[[1.0, {}, ["1"], b""]]], "outcome.cases"),
        ([[[1.0, {}, [], b"\1"]]], "outcome.marks"),
    ],
)
def test_a_bad_result_is_named(results, field):
    with pytest.raises(PeerError, match=field):
        unpack_results(msgpack.packb(results), [Trial((TREE,), 0)])
