import pytest

from farm.network import TrialFailed
from farm.network.dask import DaskFarm
from tests.farm.cli import TOY, coordinator, refusal, results
from tests.farm.lab import ANTICS, CATALOG, expected, trials
from tests.farm.problems import antics

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANTICS_FOLDER", str(tmp_path_factory.mktemp("antics")))
        with distributed.LocalCluster(
            host="127.0.0.1", n_workers=2, threads_per_worker=2, dashboard_address="127.0.0.1:0"
        ) as cluster:
            yield cluster


@pytest.mark.parametrize(
    "problem",
    [
        ("--problem", TOY),
        ("--population", 10, "--generations", 2, "--test-games", 4, "--max-levels", 1, "--tuning-rounds", 0),
    ],
)
def test_a_run_on_dask_equals_one_on_the_farm(problem, cluster, tmp_path):
    coordinator(tmp_path, "run", *problem, "--out", "farm")
    assert (
        "embedded"
        not in coordinator(
            tmp_path, "run", *problem, "--out", "dask", "--dask", cluster.scheduler_address
        ).stderr
    )
    assert results(tmp_path / "dask") == results(tmp_path / "farm")


def test_a_failing_trial_is_shown_with_its_traceback(cluster):
    with DaskFarm(CATALOG, cluster.scheduler_address) as farm:
        evaluate = farm.evaluator(ANTICS)
        assert evaluate(trials(100)) == expected(100)
        with pytest.raises(TrialFailed, match=r"antics\.py"):
            evaluate(trials(3, antics.RAISE))


def test_tasks_check_the_fingerprint(cluster, monkeypatch):
    monkeypatch.setattr("gp.authoring.catalog.library_fingerprint", lambda: "another")
    with (
        DaskFarm(CATALOG, cluster.scheduler_address) as farm,
        pytest.raises(TrialFailed, match="another version"),
    ):
        farm.evaluator(ANTICS)(trials(3))


def test_a_bad_address_is_named(tmp_path):
    assert "no Dask scheduler answers" in refusal(
        tmp_path, "run", "--problem", TOY, "--dask", "nonsense://127.0.0.1"
    )
