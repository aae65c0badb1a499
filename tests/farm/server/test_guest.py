"""What a misbehaving trial may do to its host: its processes, memory and output, and a host with no time for it."""

import os
import subprocess
import sys

import psutil
import pytest

from farm.network import Timeouts, TrialFailed
from farm.server.capacity import usable_memory
from farm.server.printed import LOG_BYTES, RATION_BYTES
from gp.problem import Terms, Trial
from tests.farm.cli import coordinator
from tests.farm.lab import (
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

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a subreaper and processor affinity")


def with_memory(lab, megabytes, workers):
    return lab.server(workers=workers, flags=[f"--memory-share={megabytes * 1e6 / usable_memory()}"])


@pytest.mark.parametrize("victim", ["worker", "keeper", "server", "server, gently"])
def test_whatever_a_trial_starts_ends_with_it(lab, victim):
    server = lab.server()
    running = lab.start(lab.farm(server.name), after_one_plain(2, antics.SPAWN))
    [worker] = lab.at_the_gate(1)
    family = server.process.children(recursive=True)
    assert len(family) == 6
    if victim == "keeper":  # then only its process group can be found again
        daemon = next(each for each in worker.parent().children() if each != worker)
        daemon.kill()
    ends = {"worker": worker.kill, "keeper": worker.parent().kill, "server": server.kill}
    ends.get(victim, server.process.terminate)()
    until(lambda: all(map(is_gone, family)))
    if "server" not in victim:
        lab.open_the_gate()
        assert running.result(PATIENCE_SECONDS) == expected(2)
        assert "crashed: Killed" in lab.hear("trial failed")


def test_a_worker_that_has_failed_is_replaced(lab):
    farm = lab.farm(workers=1)
    assert lab.finish(farm, trials(1)) == expected(1)
    assert [outcome.score for (outcome,) in lab.finish(farm, trials(2, antics.LEAK))] == [1, 2]
    with pytest.raises(TrialFailed):
        lab.finish(farm, trials(1, antics.RAISE))
    assert lab.finish(farm, trials(1, antics.LEAK))[0][0].score == 1


def test_a_leaking_worker_is_replaced_in_the_middle_of_a_chunk_and_no_trial_fails(lab):
    server = with_memory(lab, 500, workers=1)
    farm = lab.farm(server.name, chunk_size=50)
    sizes = [
        outcome.score * antics.LEAK_BYTES for (outcome,) in lab.finish(farm, after_one_plain(50, antics.LEAK))
    ]
    assert 100e6 < max(sizes) < 500e6
    assert "trial failed" not in farm.tallies[server.name].troubles


def test_large_trials_take_turns_and_one_too_large_is_named(lab):
    server = with_memory(lab, 300, workers=2)
    farm = lab.farm(server.name)
    results = lab.finish(farm, [*trials(1), *[Trial((program(antics.SWELL),), 180)] * 4])
    assert [outcome.score for (outcome,) in results[1:]] == [180e6] * 4
    assert "trial failed" not in farm.tallies[server.name].troubles
    with pytest.raises(TrialFailed, match=r"more than the 300 MB .* --memory-share"):
        lab.finish(farm, [Trial((program(antics.SWELL),), 350)])


def test_a_printing_trial_cannot_fill_the_log(lab):
    log = lab.folder / "server.log"
    log.write_text("old\n" * LOG_BYTES)
    farm = lab.farm(lab.server(flags=["--log", log]).name)
    assert lab.finish(farm, trials(30, antics.PRINT)) == expected(30)
    text = log.read_text()
    assert len(text) < LOG_BYTES and "listening on" in text and text.endswith("is dropped\n")


def test_nor_that_of_a_run_in_the_background(tmp_path):
    (tmp_path / "loud.py").write_text(
        "import gp\nproblem = gp.define([gp.constants(float, 0, 1)], lambda p: print('x' * 10**6) or p())"
    )
    flags = ("--workers", 1, "--population", 9, "--generations", 2, "--test-games", 2, "--no-report")
    coordinator(tmp_path, "run", "--problem", "loud.py", *flags, "--out", "run", "--detach")
    log = tmp_path / "run/coordinator.log"
    until(lambda: "score for" in log.read_text())
    assert RATION_BYTES < log.stat().st_size < 2 * RATION_BYTES


@pytest.mark.parametrize("forgive", [False, True])
def test_a_starved_worker_has_not_hung(lab, forgive):
    *python, script = GUEST_IN_AN_EMPTY_ROOM
    server = lab.server(command=[*python, f"import farm.server.watch as w; w.STARVED_SECONDS = 1; {script}"])
    farm = lab.farm(server.name, patience=Timeouts(0.3))
    assert lab.finish(farm, trials(2)) == expected(2)
    core = [min(os.sched_getaffinity(0))]
    server.process.children(recursive=True)[-1].cpu_affinity(core)
    hog = psutil.Popen([sys.executable, "-c", "while True: pass"], stdin=subprocess.DEVNULL)
    try:
        hog.cpu_affinity(core)
        running = lab.start(farm, [Trial((program(antics.SPIN),), 0, terms=Terms(forgive=forgive))])
        lab.hear("starved: other programs leave each worker")
    finally:
        hog.kill()
        hog.wait()
    assert running.result(PATIENCE_SECONDS) == expected(1)
    assert farm.tallies[server.name].troubles.keys() == {"starved"}
