"""The training table, for a user's problem and for ours."""

import json
import shlex
from collections import defaultdict

import pytest

import gp
from farm.report.repeat import repeating_command
from farm.report.runs import StoredRun
from gp.errors import UserError
from gp.evolution.evaluate import in_process
from tests.farm.cli import coordinator, generations, refusal, results

OWN = """
import gp

class World:
    def __init__(self):
        self.steps = 0

def trial(program, world, length=1000, *, scale=1.0):
    return length * scale + 0 * program(world)

problem = gp.define([gp.constants(float, 0, 1)], trial, world=World, population=4, generations=8, test_games=2)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    (tmp_path / "e.toml").write_text(
        "problem = 'own.py'\nreport = false\n[training]\nlength = [1, 2]\nscale = 3"
    )
    return tmp_path


def test_it_changes_training_games_alone_and_flags_override_it_key_by_key(folder):
    done = coordinator(folder, "run", "e.toml", "--train", "scale=10", "--workers", 1, "--out", "run")
    assert "plain Python" not in done.stderr and "mean 1,000 over 2 games" in done.stdout
    rows = generations(folder / "run")
    assert {float(row["best"]) for row in rows} == {10, 20} and {
        float(row["validation"]) for row in rows
    } == {1000}
    assert all(row["best"] == row["mean"] for row in rows)

    _, *again = shlex.split(repeating_command(StoredRun(folder / "run")))
    coordinator(folder, *again, "--generations", 5, "--out", "again", "--no-report")
    coordinator(folder, "resume", "again", "--generations", 8)
    assert results(folder / "again") == results(folder / "run")


def test_tables_can_be_swept_and_their_fitnesses_are_not_compared(folder):
    (folder / "e.toml").write_text("problem = 'own.py'\ngenerations = 2\ntraining = [{}, {length = 5}]")
    coordinator(folder, "run", "e.toml", "--workers", 1)
    best = {path.name: generations(path)[0]["best"] for path in (folder / "runs/e").glob("training=*")}
    assert best == {"training=none": "1000.0", "training=length-5": "5.0"}
    page = (folder / "runs/e/report.html").read_text()
    assert "Best fitness, by" not in page and "s validation score, by" in page


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (
            ["--problem", "own.py", "--train", "lenght=2"],
            "in training, unknown setting 'lenght'; did you mean 'length'?",
        ),
        (["--problem", "own.py", "--train", "length=1,x"], "length must be a whole number, not 'x'"),
        (["--train", "lives"], "--train takes KEY=VALUE"),
        (["--train", "lives=[]"], "a list of 1 to"),
        (["--train", "language=astar"], "language cannot be changed"),
        (["--problem", "arena", "--train", "lives=1"], "unknown setting 'lives'"),
    ],
)
def test_a_faulty_table_is_refused_before_anything_is_written(flags, message, folder):
    assert message in refusal(folder, "run", *flags)
    assert not (folder / "runs").exists()


def test_planners_train_on_single_levels_and_are_tested_on_whole_games():
    problem, played = gp.load("mspacman", start_level=20, max_levels=3), defaultdict(list)

    def evaluate(trials):
        for trial in trials:
            played[trial.terms.stage].append(json.loads(trial.terms.changes or "{}"))
        return in_process(problem)(trials)

    gp.evolve(
        problem, evaluate, population=4, generations=2, tuning_rounds=0, test_games=1, training={"lag": 4}
    )
    assert {each["start_level"] for each in played["training"]} == {20, 21, 22}
    assert all((each["max_levels"], each["lag"]) == (1, 4) for each in played["training"])
    assert not any(played["validation"] + played["test"])


def test_a_trial_without_settings_says_so():
    problem = gp.define([gp.constants(float, 0, 1)], lambda program: program())
    with pytest.raises(
        UserError, match="in training, length cannot be changed, since the trial has no parameter"
    ):
        gp.evolve(problem, training={"length": 1})
