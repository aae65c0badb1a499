"""However a run is stopped, `resume` gives the results of an undisturbed one."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
import pytest

from tests.farm.cli import GATED, Background, coordinator, generations, refusal, results
from tests.farm.lab import in_namespaces, is_gone, until

RUN = ("run", "--problem", GATED, "--workers", 1, "--no-report", "--out", "run")


@pytest.fixture(autouse=True)
def gate(tmp_path, monkeypatch):
    monkeypatch.setenv("GATE_FILE", str(tmp_path / "gate"))
    return tmp_path / "gate"


@pytest.fixture
def unhurried(monkeypatch):
    """So that the run is still going when the test gets to it."""
    monkeypatch.setenv("NAP_SECONDS", "0.003")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    coordinator(folder, *RUN)
    return folder / "run"


@pytest.fixture
def short_run(tmp_path):
    coordinator(tmp_path, *RUN, "--generations", 10)
    return tmp_path / "run"


def test_a_finished_run_is_extended(short_run, finished, tmp_path):
    assert "after generation 10" in coordinator(tmp_path, "resume", "run", "--generations", 40).stdout
    assert results(short_run) == results(finished)
    assert json.loads((short_run / "run.json").read_text()) == json.loads((finished / "run.json").read_text())
    assert "has 40 generations already" in refusal(tmp_path, "resume", "run", "--generations", 39)
    assert "at least 1" in refusal(tmp_path, "resume", "run", "--generations", 0)
    assert results(short_run) == results(finished)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_signals_at_random_moments(number, finished, unhurried, tmp_path):
    rng, arguments = Random(number), RUN
    for _ in range(3):
        run = Background(tmp_path, *arguments)
        run.hear("games/s")
        family = run.process.children(recursive=True)
        with suppress(psutil.TimeoutExpired):
            run.process.wait(rng.random() / 10)
        run.process.send_signal(number)
        output = run.end(-number if number == signal.SIGKILL else 130)
        assert number == signal.SIGKILL or ("resume run" in output and "Traceback" not in output)
        until(lambda: all(map(is_gone, family)))  # noqa: B023
        arguments = ("resume", "run")
    coordinator(tmp_path, *arguments)
    assert results(tmp_path / "run") == results(finished)


def half_written(run):
    with (run / "generations.csv").open("a") as file:
        file.write("11,1,1,1,1,1,1,1,0,0,0,0,0,0.1\n12,3.")
    (run / "winners/0011.sexp").write_text("(+ 1")
    (run / "best.sexp").write_text("1.0")


def never_checkpointed(run):
    for path in [*run.glob("checkpoint*"), run / "generations.csv"]:
        path.unlink()


@pytest.mark.parametrize(
    "mishap",
    [
        half_written,
        never_checkpointed,
        lambda run: (run / "checkpoint.json").unlink(),
        lambda run: (run / "checkpoint.json").write_text('{"generation": 10, "nod'),
    ],
)
def test_what_a_crash_leaves_is_cut_back(mishap, short_run, finished, tmp_path):
    mishap(short_run)
    coordinator(tmp_path, "resume", "run", "--generations", 40)
    assert results(short_run) == results(finished)


def test_without_a_sound_checkpoint_nothing_is_cut(short_run, tmp_path):
    before = results(short_run)
    for path in short_run.glob("checkpoint*"):
        path.write_text("")
    assert "no sound checkpoint" in refusal(tmp_path, "resume", "run")
    assert results(short_run) == before


def a_full_disk(lab):
    folder = lab.folder
    coordinator(folder, *RUN[:-1], "undisturbed")
    (folder / "run").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100k", "tmpfs", folder / "run"], check=True)
    assert "No space left" in coordinator(folder, *RUN, status=2).stderr
    assert 0 < len(generations(folder / "run")) < 40
    subprocess.run(["mount", "-o", "remount,size=10m", folder / "run"], check=True)
    coordinator(folder, "resume", "run")
    assert results(folder / "run") == results(folder / "undisturbed")


def test_a_full_disk(tmp_path):
    in_namespaces("-rm", a_full_disk, tmp_path)


def test_a_failing_trial_stops_the_run_resumably(short_run, finished, gate, tmp_path):
    gate.write_text("raise")
    said = coordinator(tmp_path, "resume", "run", "--generations", 40, status=1).stderr
    assert re.search(
        r"last on embedded server.*\n[-(\d].*gated.py.*the gate is broken.*resume run", said, re.S
    )
    gate.unlink()
    coordinator(tmp_path, "resume", "run")
    assert results(short_run) == results(finished)


def test_another_version_is_recorded_and_the_champion_validated_again(short_run, tmp_path):
    copy = short_run / "problem" / GATED.name
    copy.write_text(copy.read_text().replace("Outcome(-abs", "Outcome(-1000 - abs"))
    assert "version differs" in coordinator(tmp_path, "resume", "run", "--generations", 12).stderr
    assert [
        each["until"] for each in json.loads((short_run / "run.json").read_text())["earlier_fingerprints"]
    ] == [10]
    assert json.loads((short_run / "checkpoint.json").read_text())["champion"]["validation_score"] <= -1000


def test_a_moved_run_resumes_and_a_later_format_is_refused(short_run, finished, tmp_path):
    moved = Path(shutil.move(short_run, tmp_path / "moved here"))
    coordinator(tmp_path, "resume", moved, "--generations", 40)
    assert results(moved) == results(finished)
    (moved / "run.json").write_text('{"format": 99}')
    assert "from a later gp-farm" in refusal(tmp_path, "resume", moved)
    assert "not a run directory" in refusal(tmp_path, "resume", tmp_path)


def test_a_detached_run_has_its_own_session_a_status_and_the_only_lock(finished, gate, tmp_path):
    gate.touch()
    pid = int(re.search(r"process (\d+)", coordinator(tmp_path, *RUN, "--detach").stdout)[1])
    process = psutil.Process(pid)
    try:
        assert os.getsid(pid) == pid
        assert f"running, as process {pid}" in coordinator(tmp_path, "status", "run").stdout
        assert "another coordinator" in refusal(tmp_path, "resume", "run", "--detach")
    finally:
        gate.unlink()
    until(lambda: is_gone(process))
    assert "finished\ngeneration 40 of 40" in coordinator(tmp_path, "status", "run").stdout
    assert results(tmp_path / "run") == results(finished)


def test_a_sleeping_coordinator_wakes_to_the_same_results(finished, unhurried, tmp_path):
    run = Background(tmp_path, *RUN)
    run.hear("games/s")
    run.process.suspend()
    (server,) = run.process.children()
    server.kill()  # on waking, every connection has gone
    run.process.resume()
    assert "lost" in run.end()
    assert results(tmp_path / "run") == results(finished)


@pytest.mark.parametrize(
    "methods",
    [
        "--islands 3 --contest cup --ranking diversity --guided --assessment-pool 60 --keep-populations",
        "--pareto --non-destructive --selection epsilon-lexicase --games 3 --functions 2 --drop -",
    ],
)
def test_every_method_survives_resume(methods, tmp_path):
    coordinator(tmp_path, *RUN[:-1], "whole", *methods.split(), "--generations", 7)
    coordinator(tmp_path, *RUN, *methods.split(), "--generations", 4)
    (tmp_path / "run/checkpoint.json").unlink()
    coordinator(tmp_path, "resume", "run", "--generations", 7)
    assert results(tmp_path / "run") == results(tmp_path / "whole")
