"""The farm when all goes well, and when trials go wrong."""

import math
import os
import signal
import subprocess
import sys

import psutil
import pytest

from farm.network import Farm, Timeouts, TrialFailed
from farm.network.notices import MAX_IN_WINDOW, REPEAT_SECONDS, WINDOW_SECONDS, Notices
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.errors import UserError
from gp.evolution.evaluate import in_process
from gp.problem import Trial
from gp.trees.nested import from_nested
from tests.farm.lab import (
    ANTICS,
    ANTICS_FILE,
    CATALOG,
    GUEST_IN_AN_EMPTY_ROOM,
    PATIENCE_SECONDS,
    after_one_plain,
    expected,
    is_gone,
    program,
    trials,
    until,
)
from tests.farm.problems import antics
from tests.places import ROOT

TOY = ProblemSpec("toy.py")


def toy_trials(count):
    language = CATALOG.load(TOY).language
    return [Trial((from_nested(["*", ["x"], seed % 7 / 4], language),), seed) for seed in range(count)]


@pytest.mark.parametrize(("workers", "chunk_size"), [(1, None), (2, None), (2, 100)])
def test_results_equal_those_played_in_process(lab, workers, chunk_size):
    farm, batch = lab.farm(workers=workers, chunk_size=chunk_size), toy_trials(300)
    assert farm.evaluator(TOY)(batch) == in_process(CATALOG.load(TOY))(batch)
    assert farm.evaluator(TOY)([]) == []
    assert farm.trials_done == farm.tallies["embedded server"].trials == 300
    assert len(lab.notices) == 1
    assert "no hosts file" in lab.notices[0]


def test_two_programs_and_their_marks_travel(lab):
    pair = (from_nested(["+", 1.0, 2.0], antics.language), program(0))
    batch = [Trial(pair, 2**63 - 1, mark=True), Trial(pair, 0)]
    assert lab.finish(lab.farm(workers=1), batch) == in_process(antics.problem)(batch)


def test_threads_share_a_farm_across_problems(lab):
    farm, batch = lab.farm(workers=2), toy_trials(200)
    toys = [lab.threads.submit(farm.evaluator(TOY), batch) for _ in range(3)]
    others = [lab.start(farm, trials(100 + extra)) for extra in range(3)]
    assert [toy.result(PATIENCE_SECONDS) for toy in toys] == [in_process(CATALOG.load(TOY))(batch)] * 3
    assert [other.result(PATIENCE_SECONDS) for other in others] == [expected(100 + each) for each in range(3)]


def test_results_too_large_for_one_message_come_in_several(lab):
    results = lab.finish(lab.farm(workers=1, chunk_size=4), after_one_plain(4, antics.HUGE))
    assert [(outcome.score, len(outcome.cases)) for (outcome,) in results] == [
        (0, 0),
        *((seed, 700_000) for seed in (1, 2, 3)),
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("is_guest", [True, False])
def test_workers_are_repeatable_and_give_way_on_another_persons_machine(lab, is_guest, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    monkeypatch.setenv("NPY_DISABLE_CPU_FEATURES", "AVX512_SPR")
    farm = lab.farm(lab.server(command=GUEST_IN_AN_EMPTY_ROOM).name) if is_guest else lab.farm(workers=1)
    [(outcome,)] = lab.finish(farm, trials(1, antics.INSPECT))
    assert outcome.counters == {
        "niceness": 19 if is_guest else os.nice(0),
        "instruction sets beyond the baseline": 0,
        "oom score": 1000,
        "hash randomisation": 0,
        "threads": 1,
    }


@pytest.mark.parametrize(
    ("order", "cause", "place"),
    [
        (antics.RAISE, r"ValueError: no such \x1b[2Jmove", "antics.py"),
        (antics.CRASH, "crashed: Segmentation fault", "antics.py"),
        (antics.HANG, "the trial hung", "antics.py"),
    ],
)
def test_a_trial_that_cannot_be_played_is_named(lab, order, cause, place):
    farm = lab.farm(
        workers=1, chunk_size=10, patience=Timeouts(0.2, 2) if order == antics.HANG else Timeouts()
    )
    batch = trials(10)
    batch[6] = Trial((program(order),), 6)
    with pytest.raises(TrialFailed) as caught:
        lab.finish(farm, batch)
    failure = caught.value
    assert (failure.program, failure.seed, failure.host) == (f"{order}.0", 6, "embedded server")
    assert cause in failure.traceback
    assert place in failure.traceback
    assert farm.tallies["embedded server"].troubles == {"trial failed": 3}
    assert lab.finish(farm, trials(5)) == expected(5)


def test_a_bad_first_trial_does_not_spoil_the_next_batch(lab):
    farm = lab.farm(workers=1)
    with pytest.raises(TrialFailed, match="no such"):
        lab.finish(farm, trials(3, antics.RAISE))
    assert lab.finish(farm, trials(3)) == expected(3)


def test_one_crash_costs_nothing(lab):
    assert lab.finish(lab.farm(workers=2), after_one_plain(50, antics.CRASH_ONCE)) == expected(50)
    assert "exit status 3" in lab.hear("trial failed")


def test_slow_loading_is_no_hang(lab, monkeypatch):
    monkeypatch.setenv("ANTICS_LOAD_SECONDS", "1")
    farm = lab.farm(workers=2, patience=Timeouts(0.3, 60))
    assert lab.finish(farm, trials(50)) == expected(50)
    assert not farm.tallies["embedded server"].troubles


def test_a_problem_file_edited_under_a_run_stops_it(lab):
    copy = lab.folder / ANTICS_FILE.name
    copy.write_text(ANTICS_FILE.read_text())
    with Farm(Catalog([copy]), workers=1, tell=lab.notices.append) as farm:
        evaluate = farm.evaluator(ANTICS)
        assert evaluate(trials(2)) == expected(2)
        copy.write_text(ANTICS_FILE.read_text() + "# edited")
        with pytest.raises(TrialFailed, match="have changed"):
            evaluate(after_one_plain(2, antics.CRASH_ONCE))


def test_a_killed_embedded_server_is_replaced(lab):
    running = lab.start(lab.farm(workers=1), trials(5, antics.GATED))
    [worker] = lab.at_the_gate(1)
    worker.parent().parent().kill()
    until(lambda: is_gone(worker))
    lab.open_the_gate()
    assert running.result(PATIENCE_SECONDS) == expected(5)


def test_closing_the_farm_releases_waiting_threads_and_leaves_no_process(lab):
    with Farm(CATALOG, workers=1, tell=lab.notices.append) as farm:
        running = lab.start(farm, trials(5, antics.GATED))
        [worker] = lab.at_the_gate(1)
        server = worker.parent().parent()
    assert is_gone(worker)
    assert is_gone(server)
    with pytest.raises(RuntimeError, match="closed"):
        running.result(PATIENCE_SECONDS)


COORDINATOR = """
from farm.commands.shell import exit_status
from tests.farm.lab import *

def run():
    with Farm(CATALOG, workers=2) as farm:
        farm.evaluator(ANTICS)(after_one_plain(9, antics.GATED))

sys.exit(exit_status("test", run))
"""


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_nothing_outlives_the_coordinator(lab, number, status):
    coordinator = subprocess.Popen(
        [sys.executable, "-c", COORDINATOR],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    lab.callback(coordinator.kill)
    lab.at_the_gate(2)
    family = psutil.Process(coordinator.pid).children(recursive=True)
    assert len(family) == 5  # the server, and each worker under its keeper
    coordinator.send_signal(number)
    assert coordinator.communicate(timeout=PATIENCE_SECONDS)[1] in (b"", b"test: interrupted\n")
    assert coordinator.returncode == status
    until(lambda: all(map(is_gone, family)))


def test_mistakes_are_raised_in_the_caller(lab):
    with pytest.raises(UserError, match="line 2"):
        lab.farm("# lab", "two words")
    with pytest.raises(UserError, match="workers"):
        lab.farm(workers=0)
    with pytest.raises(UserError, match="unknown problem"):
        lab.farm(workers=1).evaluator(ProblemSpec("nothing.py"))


def test_notices_are_rationed_and_stay_text():
    told = []
    notices = Notices(told.append)
    for _ in range(3):
        notices.mention("a\x1b]0;title\x07\n\u202e")
    assert told == [r"a\x1b]0;title\x07\n\u202e"]
    for number in range(MAX_IN_WINDOW + 4):
        notices.mention(f"host {number}")
    notices.ticked(WINDOW_SECONDS)
    assert told[MAX_IN_WINDOW:] == ["and 5 more notices about hosts"]
    notices.ticked(REPEAT_SECONDS)
    notices.mention("host 0")
    assert told[-1] == "host 0"


def test_a_score_that_is_no_number_travels_even_as_the_reference(lab):
    farm = lab.farm(lab.server().name, lab.server().name)
    assert all(math.isnan(outcome.score) for (outcome,) in lab.finish(farm, trials(40, antics.NOT_A_NUMBER)))
    assert not [notice for notice in lab.notices if "set aside" in notice]


COMPILING = """
import os, pathlib, dataclasses, gp
STAMP = pathlib.Path(os.environ["ANTICS_FOLDER"], "compiled")
leftovers = []

def trial(program):
    if not STAMP.exists():
        leftovers.append(STAMP.touch())
    return len(leftovers)

problem = dataclasses.replace(gp.define([gp.constants(float, 0, 1)], trial), is_compiled=STAMP.exists)
"""


def test_a_worker_that_has_compiled_starts_afresh(lab):
    path = lab.folder / "compiling.py"
    path.write_text(COMPILING)
    with Farm(Catalog([path]), workers=1, tell=lab.notices.append) as farm:
        results = farm.evaluator(ProblemSpec(path.name))(
            trials(3)
        )  # after the reference trial, which compiles
    assert [outcome.score for (outcome,) in results] == [0, 0, 0]
    assert not [notice for notice in lab.notices if "failed" in notice]
