"""Run directories that the first release made, in `format-1`, open whole in every later one."""

import json
import shutil
from pathlib import Path

import pytest

import farm
from tests.farm.cli import coordinator, generations

STORED = Path(__file__).with_name("format-1")
RUNS = ("mspacman", "arena", "own", "sweep/seed=2,tournament-size=4")
THIRD_GENERATIONS = json.loads((STORED / "third-generations.json").read_text())  # as that release played them


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def record(run):
    return json.loads((run / "run.json").read_text())


@pytest.mark.parametrize("name", RUNS)
def test_a_run_is_shown_and_scores_as_it_did(name, folder):
    stored = record(folder / name)
    status = coordinator(folder, "status", name).stdout
    assert "finished" in status and "generation 2 of 2" in status
    flags = "--seed", stored["seed"], "--games", stored["settings"]["test_games"], "--json", "--workers", 1
    assert json.loads(coordinator(folder, "score", name, *flags).stdout)["scores"] == stored["test"]["scores"]


@pytest.mark.parametrize("name", ["mspacman", "arena", "own", "sweep"])
def test_it_is_reported_and_goes_on_as_it_would_have(name, folder):
    coordinator(folder, "report", name)
    page = (folder / name / "report.html").read_text()
    assert "Test score for" in page and ("<img" in page) == (name != "own")
    runs = sorted(path.parent for path in (folder / name).rglob("run.json"))
    before = list(map(generations, runs))
    coordinator(folder, "resume", name, "--generations", 3, "--workers", 1)
    for run, earlier in zip(runs, before, strict=True):
        *kept, last = generations(run)
        assert kept == earlier and record(run)["test"]["after_generation"] == 3
        wanted = THIRD_GENERATIONS[run.relative_to(folder).as_posix()]
        assert {key: last[key] for key in wanted} == wanted


def test_a_sweep_lists_its_runs(folder):
    assert coordinator(folder, "status", "sweep").stdout.count("finished") == 4


def test_a_kept_population_loads():
    population = farm.load_population(STORED / "own", 2)
    assert len(population) == 10
    assert min(each.score for each in population) == float(generations(STORED / "own")[1]["best"])


def test_a_sweep_of_ms_pac_man_keeps_its_language_and_has_no_lag(folder):
    """Its file names neither, and its second run had not begun."""
    coordinator(folder, "resume", "half-swept", "--workers", 1)
    second = record(folder / "half-swept/seed=2")
    assert second["test"]["scores"] == [2520, 2720, 2720]  # as that release played them
    assert second["title"].endswith("(lag 0)")
    coordinator(folder, "report", "half-swept", "--export", "paper")
    _, *methods = (folder / "paper/methods.csv").read_text().splitlines()
    assert [each.partition("=")[0] for each in methods] == [
        "fingerprint"
    ] * 2  # nothing else sets the two apart
