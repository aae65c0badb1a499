"""What users' own files do, through the commands."""

import json

import pytest

from tests.farm.cli import Background, coordinator, generations, refusal
from tests.farm.lab import in_namespaces
from tests.places import ROOT

SMALL = ("--problem", "mine.py", "--workers", 1, "--population", 10, "--generations", 2, "--test-games", 2)


def write(folder, trial, top="", keywords=""):
    lines = ["import math, time, gp", top, "def trial(program):", f"    {trial}"]
    words = "[gp.arithmetic.ADD, gp.constants(float, -1, 1)]"
    lines.append(f"problem = gp.define({words}, trial, inputs={{'x': float}}, {keywords})")
    (folder / "mine.py").write_text("\n".join(lines))


def run(folder, *flags, status=0):
    return coordinator(folder, "run", *SMALL, "--out", "run", "--no-report", *flags, status=status)


def test_a_run_of_nothing_but_nan_fails(tmp_path):
    write(tmp_path, "return math.nan")
    done = run(tmp_path, status=1)
    assert "there is no champion" in done.stderr and "champion" not in done.stdout
    assert not (tmp_path / "run/best.sexp").exists()


def test_overflows_are_counted_and_the_score_is_called_what_it_is(tmp_path):
    write(tmp_path, "return math.exp(program(400.0))")
    told = run(tmp_path).stdout
    count = sum(int(row["arithmetic_errors"]) for row in generations(tmp_path / "run"))
    assert count and f"games, {count} met an arithmetic error" in told
    coordinator(tmp_path, "report", "run")
    for text in (
        told,
        coordinator(tmp_path, "status", "run").stdout,
        (tmp_path / "run/report.html").read_text(),
    ):
        assert "training score for" in text.lower() and "test score" not in text.lower()


@pytest.mark.parametrize(
    "wait", ["time.sleep(60)", "signal.pthread_sigmask(signal.SIG_BLOCK, [14]); time.sleep(60)"]
)
def test_programs_that_hang_can_rank_last(wait, tmp_path):
    (tmp_path / "sound.sexp").write_text("x")
    (tmp_path / "hangs.sexp").write_text("777")
    write(tmp_path, f"if program(1.0) == 777: {wait}\n    return program(1.0)", "import signal")
    flags = "--failures", "last", "--trial-seconds", 0.3, "--seed-programs", "sound.sexp", "hangs.sexp"
    assert "1 hung; such a program ranks last. Whether a trial hangs depends" in run(tmp_path, *flags).stdout


def test_data_drawn_while_loading_is_the_same_in_every_process(tmp_path):
    draws = "np.random.rand() + random.random() + np.random.default_rng().random() + random.Random().random()"
    write(tmp_path, "return program(X)", f"import random, numpy as np\nX = {draws}")
    run(tmp_path)
    scored = json.loads(coordinator(tmp_path, "score", "run", "--json", "--games", 1).stdout)
    assert scored["mean"] == max(float(row["best"]) for row in generations(tmp_path / "run"))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_trial_may_use_a_pool_of_processes(method, tmp_path):
    top = "import multiprocessing, random\nX = random.random()\ndef away(program): return program(X)"
    pool = f"multiprocessing.get_context({method!r}).Pool(1)"
    trial = f"with {pool} as pool: return pool.apply(away, [program]) - program(X)"
    write(tmp_path, trial, top)
    (tmp_path / "x.sexp").write_text("(+ x 0.5)")
    flags = "--problem", "mine.py", "--games", 1, "--workers", 1, "--json"
    assert json.loads(coordinator(tmp_path, "score", "x.sexp", *flags).stdout)["mean"] == 0


def test_prints_and_escape_codes_stay_out_of_the_output(tmp_path):
    top = r"import os; print('loading'); os.system('echo child')"
    write(tmp_path, "print('playing'); return program(1.0)", top, r"title='\x1b[2Jcleared'")
    assert r"\x1b[2Jcleared" in run(tmp_path).stdout
    done = coordinator(tmp_path, "score", "run", "--json", "--games", 1)
    assert json.loads(done.stdout)["scores"] and {"loading", "child", "playing"} <= set(done.stderr.split())
    assert coordinator(tmp_path, "explain", "run").stdout.startswith("; problem")


def test_a_time_limit_that_cannot_hold_is_told_of_at_the_start(tmp_path):
    write(tmp_path, "time.sleep(0.1); return program(1.0)")
    flags = "--problem", "mine.py", "--workers", 1, "--population", 5000, "--time-limit", 30
    running = Background(tmp_path, "run", *flags)
    running.hear("The time limit of 30 s cannot hold: the first generation needs about")
    assert "generation 1" not in running.log.read_text()
    running.process.terminate()
    running.end(130)


def test_a_flag_without_effect_is_refused_but_may_turn_off_a_files_setting(tmp_path):
    write(tmp_path, "return program(1.0)")
    assert "no effect unless selection is tournament" in refusal(
        tmp_path, "run", *SMALL, "--selection", "rank", "--tournament-size", 3
    )
    (tmp_path / "one.toml").write_text("tournament-size = 3")
    (tmp_path / "two.toml").write_text(
        'tournament-size = 3\nselection = ["RANK", "tournament"]\nreport = false'
    )
    coordinator(tmp_path, "run", "one.toml", *SMALL, "--selection", "rank", "--no-report")
    coordinator(tmp_path, "run", "two.toml", *SMALL)


def without_loopback(lab):
    assert (
        "loopback"
        in coordinator(lab.folder, "run", "--problem", ROOT / "examples/parity.py", status=2).stderr
    )
    lab.list_hosts("localhost")
    assert (
        "loopback"
        in coordinator(lab.folder, "run", "--problem", ROOT / "examples/parity.py", status=2).stderr
    )


def test_loopback_that_is_down_is_named(tmp_path):
    in_namespaces("-rn", without_loopback, tmp_path)


def test_a_long_test_is_told_of_though_training_games_are_short(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import time, gp\nfrom gp.arithmetic import ADD\n"
        "def trial(program, pause: float = 0.2):\n    time.sleep(pause)\n    return program(1.0)\n"
        "problem = gp.define([ADD], trial, inputs={'x': float})"
    )
    flags = (
        "--problem",
        "mine.py",
        "--workers",
        1,
        "--population",
        5,
        "--train",
        "pause=0",
        "--time-limit",
        20,
    )
    running = Background(tmp_path, "run", *flags)
    running.hear("The champion's test will add about 2")
    running.process.terminate()
    running.end(130)
