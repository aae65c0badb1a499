"""Hosts that play one trial differently, and trials that differ from themselves."""

import pytest

from farm.network import Outvoted
from tests.farm.cli import Background, coordinator, results
from tests.farm.lab import ANTICS, expected, trials, until
from tests.farm.problems import antics

# Its host adds BIAS to each score, and with a GATE it never ends a test game.
BIASED = """
import os, time, gp

def trial(program, seed, stage):
    while stage == "test" and "GATE" in os.environ:
        time.sleep(0.01)
    return abs(program(2.0) + float(os.environ.get("BIAS", 0)) - 7)

problem = gp.define([gp.arithmetic.ADD, gp.constants(float, -1, 1)], trial, inputs={"x": float}, minimise=True)
"""
SMALL = ("--population", 20, "--generations", 3, "--test-games", 2)


def test_an_odd_host_that_answers_first_is_outvoted_before_it_plays(lab):
    odd, sound = lab.server(ANTICS_BIAS="1"), [lab.server(ANTICS_LOAD_SECONDS="1") for _ in range(2)]
    farm = lab.farm(odd.name, *(each.name for each in sound))
    assert lab.finish(farm, trials(40)) == expected(40)
    assert lab.hear("set aside").startswith(odd.name)
    assert not farm.tallies[odd.name].trials


def test_an_evaluator_says_when_what_it_has_returned_is_outvoted(lab):
    odd, sound = lab.server(ANTICS_BIAS="1"), [lab.server().name for _ in range(2)]
    evaluate = lab.farm(odd.name).evaluator(ANTICS)
    assert evaluate(trials(3)) != expected(3)
    lab.list_hosts(odd.name, *sound)
    lab.hear(f"{odd.name}: set aside")
    with pytest.raises(Outvoted, match=odd.name):
        evaluate(trials(3))
    assert evaluate(trials(3)) == expected(3)


@pytest.mark.parametrize("experiment", ["", "seeds = [1, 2]"], ids=["run", "sweep"])
def test_a_run_goes_back_when_the_majority_comes_late(lab, experiment):
    problem = lab.folder / "biased.py"
    problem.write_text(BIASED)
    (lab.folder / "study.toml").write_text(f"problem = 'biased.py'\n{experiment}")
    command = ("run", "study.toml", *SMALL, "--no-report", "--out")
    coordinator(lab.folder, *command, "alone", "--workers", 1)
    odd = lab.server(problem=problem, BIAS="3", GATE="shut", workers=2)
    sound = [lab.server(problem=problem).name for _ in range(2)]
    lab.list_hosts(odd.name)
    run = Background(lab.folder, *command, "run")
    until(lambda: list(lab.folder.glob("run/**/winners/0003.sexp")))
    lab.list_hosts(odd.name, *sound)
    assert f"Most hosts play unlike {odd.name}" in run.end()
    for path in (record.parent for record in (lab.folder / "alone").rglob("run.json")):
        assert results(lab.folder / "run" / path.relative_to(lab.folder / "alone")) == results(path)


def test_hosts_that_differ_on_some_trials_only_are_found_out(lab):
    one, other = lab.server(), lab.server(ANTICS_BIAS="1", ANTICS_BIAS_FROM="1")
    farm = lab.farm(one.name, other.name)
    until(lambda: lab.finish(farm, trials(500)) and any("unlike result" in each for each in lab.notices))
    assert one.name in lab.hear("unlike result") and other.name in lab.hear("unlike result")
    assert all(farm.tallies[each.name].troubles.keys() == {"unlike result"} for each in (one, other))


def test_a_trial_that_reads_the_clock_is_named_and_all_hosts_go_on(lab):
    names = [lab.server().name for _ in range(3)]
    farm = lab.farm(*names)
    until(
        lambda: (
            lab.finish(farm, trials(90, antics.CLOCK))
            and sum(each.trials > 0 for each in farm.tallies.values()) == 3
        )
    )
    assert "the same seed will not give the same run" in lab.hear("unrepeatable trial")
    assert not [notice for notice in lab.notices if "set aside" in notice]


def test_one_host_finds_that_out_too_and_the_report_says_so(tmp_path):
    (tmp_path / "clock.py").write_text(BIASED.replace("- 7", "- time.time_ns() % 10**9"))
    told = coordinator(
        tmp_path, "run", "--problem", "clock.py", *SMALL, "--workers", 1, "--out", "run"
    ).stderr
    assert "unrepeatable trial" in told
    page = (tmp_path / "run/report.html").read_text()
    assert "two results on one host" in page and "should give the same" not in page
