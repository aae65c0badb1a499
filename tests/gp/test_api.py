"""Whatever `gp.evolve` and `gp.load` accept has its effect."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import farm
import gp
from gp.arithmetic import ADD
from tests.places import ROOT

SUMS = gp.define([ADD], lambda program: program(1.0), inputs={"x": float}, population=10, generations=4)
REGRESSION = ROOT / "examples/regression.py"


@pytest.mark.parametrize(
    ("answer", "generations"), [(True, 1), (np.True_, 1), (np.False_, 4), (None, 4), (17, 4)]
)
def test_on_generation_ends_a_run_with_any_truth(answer, generations):
    assert len(gp.evolve(SUMS, on_generation=lambda generation: answer).history) == generations


def test_choices_may_be_in_capitals_and_numbers_numpys():
    assert (
        gp.evolve(SUMS, selection="LEXICASE", seed=np.int64(3)).history
        == gp.evolve(SUMS, selection="lexicase", seed=3).history
    )


def test_one_seed_program_needs_no_list():
    assert gp.evolve(SUMS, seed_programs="(+" + " x" * 900 + ")").score >= 900


@pytest.mark.parametrize(
    "settings",
    [
        {"selection": "rank", "tournament_size": 3},
        {"rank_pressure": 1.5},
        {"race_games": 5},
        {"contest": "cup", "games": 3},
        {"give_up_at": 0},
        {"migrants": 2},
        {"loose_grammar": True},
        {"start_method": "grow", "min_start_depth": 1},
        {"trial_seconds": 5},
    ],
    ids=repr,
)
def test_a_setting_that_would_be_ignored_is_refused(settings):
    with pytest.raises(gp.UserError, match=list(settings)[-1].replace("_", ".")):
        gp.evolve(SUMS, **settings)


@pytest.mark.parametrize(
    ("problem", "settings", "message"),
    [
        ("arena", {"data": __file__}, "data is no setting"),
        ("arena", {"rom": "any.zip"}, "--rom is for the machine arcade alone"),
        (ROOT / "examples/parity.py", {"data": __file__}, "never calls gp.data_file"),
        (ROOT / "examples/mspacman_extended.py", {"language": "astar"}, "for the language rating alone"),
    ],
)
def test_so_is_one_of_a_problem(problem, settings, message):
    with pytest.raises(gp.UserError, match=message):
        gp.load(problem, **settings)


def test_an_evaluator_plays_its_own_problem_alone():
    short, small = gp.load("arena", match_seconds=5), {"population": 8, "generations": 1}
    with farm.evaluator(short, workers=1) as evaluate:
        assert gp.evolve(short, evaluate, **small).history == gp.evolve(short, **small).history
        for other in (gp.load("arena"), gp.load("arena", match_seconds=5, map="small"), SUMS):
            with pytest.raises(gp.UserError, match="trials of another problem"):
                gp.evolve(other, lambda trials: evaluate(trials[:]), **small)


@pytest.mark.parametrize(
    ("problem", "settings"),
    [
        ("arena", {"population": 5}),
        (SUMS, {}),
        (SUMS, {"map": "small"}),
        ("arena", {"dask": "a", "workers": 1}),
    ],
)
def test_an_evaluator_refuses_what_it_cannot_honour(problem, settings):
    with (
        pytest.raises(gp.UserError, match=r"save it|unknown setting|no effect"),
        farm.evaluator(problem, **settings),
    ):
        pass


def test_a_script_may_farm_out_the_problem_that_it_defines(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import farm, gp\n"
        "problem = gp.define([gp.arithmetic.ADD], lambda p: p(1.0), inputs={'x': float}, population=6, generations=2)\n"
        "for named in (problem, __file__) if __name__ == '__main__' else ():\n"
        "    with farm.evaluator(named, workers=1) as evaluate:\n"
        "        assert gp.evolve(problem, evaluate).history == gp.evolve(problem).history\n"
    )
    subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, check=True)


def test_the_champion_of_a_file_is_unpickled_in_another_process(tmp_path):
    champion = gp.Program("(/ x 0.5)", gp.load(REGRESSION))
    script = "import pickle, sys, numpy; print(pickle.load(sys.stdin.buffer)(numpy.array([2.0])))"
    assert (
        subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(champion), cwd=tmp_path)
        == b"[4.]\n"
    )


def test_the_regression_example_is_tested_on_rows_that_it_never_saw(tmp_path):
    noise = np.random.default_rng(1).normal(size=(30, 2))
    np.savetxt(tmp_path / "noise.txt", noise, header="x y")
    evolved = gp.evolve(gp.load(REGRESSION, data=tmp_path / "noise.txt"), population=100, generations=1)
    errors = (evolved.champion(noise[:, 0]) - noise[:, 1]) ** 2
    assert len({evolved.history[0].best, evolved.score, evolved.test.mean}) == 3
    assert 18 * evolved.history[0].best + 6 * evolved.score + 6 * evolved.test.mean == pytest.approx(
        errors.sum()
    )
