import os
import random
import subprocess
import time

import pytest

from tests.farm.cli import GATED, TOY, Background, coordinator, refusal, results
from tests.farm.lab import in_namespaces
from tests.places import ROOT

EXPERIMENT = f"""
problem = '{GATED}'
seeds = 2
selection = ['rank', 'tournament']
drop = [[], ['-']]
generations = 6
report = false
"""


def test_every_combination_runs_once_and_equals_a_run_of_its_own(tmp_path):
    (tmp_path / "study.toml").write_text(EXPERIMENT)
    sweep = Background(tmp_path, "run", "study.toml")
    sweep.hear("[1/8]")
    sweep.process.kill()
    sweep.process.wait()
    assert "of 8 runs" in coordinator(tmp_path, "run", "study.toml").stdout
    assert "Evolving 0 of 8 runs" in coordinator(tmp_path, "resume", "runs/study").stdout
    assert coordinator(tmp_path, "status", "runs/study").stdout.count("finished") == 8

    assert "Evolving 8 of 8 runs" in coordinator(tmp_path, "run", "study.toml", "--generations", 8).stdout
    flags = ("--seed", 2, "--selection", "rank", "--drop", "-", "--generations", 8)
    coordinator(tmp_path, "run", "--problem", GATED, *flags, "--no-report", "--out", "own")
    assert results(tmp_path / "runs/study/seed=2,selection=rank,drop=-") == results(tmp_path / "own")
    assert "other settings" in refusal(tmp_path, "run", "study.toml", "--generations", 8, "--population", 9)


def test_problems_share_a_farm(tmp_path):
    (tmp_path / "two.toml").write_text(f"problem = ['{GATED}', '{TOY}']\ngenerations = 2\n")
    table = coordinator(tmp_path, "run", "two.toml").stdout
    assert "the gated problem" in table and "the toy problem" in table


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mutation-rate = [0.1, 7]", "mutation-rate must be from 0 to 1"),
        ("seeds = [1, 1]", "each once"),
        ("seeds = 20000", "limit of 10,000 runs"),
        ("workers = [1, 2]", "cannot be a list"),
    ],
)
def test_a_faulty_sweep_writes_nothing(line, message, tmp_path):
    (tmp_path / "bad.toml").write_text(f"problem = '{TOY}'\n{line}")
    assert message in refusal(tmp_path, "run", "bad.toml")
    assert not (tmp_path / "runs").exists()


def test_a_sweep_that_is_killed_at_random_goes_on_and_keeps_one_copy_of_its_data(tmp_path):
    rows = "".join(f"{x},{x * x}\n" for x in range(20))
    (tmp_path / "points.csv").write_text(f"x,y\n{rows}")
    settings = (
        "data = 'points.csv'\nseeds = 36\npopulation = 6\ngenerations = 2\ntest-games = 1\nreport = false"
    )
    (tmp_path / "study.toml").write_text(
        f"problem = '{ROOT}/examples/regression.py'\nworkers = 1\n{settings}"
    )
    chance, sweep = random.Random(1), tmp_path / "runs/study"
    for _ in range(4):
        begun = len(list(sweep.glob("*/.lock")))
        running = Background(tmp_path, "run", "study.toml")
        while len(list(sweep.glob("*/.lock"))) == begun:  # with no pause, since a beginning is short
            assert running.process.poll() is None, running.log.read_text()
        time.sleep(chance.uniform(0, 0.02))
        running.process.kill()
        running.process.wait()
    coordinator(tmp_path, "resume", sweep)
    coordinator(tmp_path, "run", "study.toml", "--out", "calm")
    for run in (path.parent for path in (tmp_path / "calm").glob("*/run.json")):
        assert results(sweep / run.name) == results(run)
    copies = [path.stat().st_ino for path in sweep.glob("*/data/points.csv")]
    assert (
        len(copies) == 36 and len(set(copies)) == 1 and (tmp_path / "points.csv").stat().st_ino not in copies
    )


def a_disk_that_fills_while_a_run_begins(lab):
    disk = lab.folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200k", "tmpfs", disk], check=True)
    (lab.folder / "points.csv").write_text("x,y\n" + "".join(f"{x},{x * x}\n" for x in range(20_000)))
    settings = (
        "data = 'points.csv'\nseeds = 2\npopulation = 6\ngenerations = 1\ntest-games = 1\nreport = false"
    )
    (lab.folder / "study.toml").write_text(
        f"problem = '{ROOT}/examples/regression.py'\nworkers = 1\n{settings}"
    )
    assert "No space left" in coordinator(lab.folder, "run", "study.toml", "--out", disk, status=2).stderr
    assert list(disk.glob("*/data/points.csv")) and not list(disk.glob("*/run.json"))
    subprocess.run(["mount", "-t", "tmpfs", "-o", "remount,size=9m", "tmpfs", disk], check=True)
    assert "Evolving 2 of 2 runs" in coordinator(lab.folder, "resume", disk).stdout


def test_with_a_small_disk(tmp_path):
    in_namespaces("-m" if os.geteuid() == 0 else "-rm", a_disk_that_fills_while_a_run_begins, tmp_path)


def test_a_sweep_of_a_later_format_is_refused(tmp_path):
    (tmp_path / "sweep.json").write_text('{"format": 99, "seeds": 2}')
    assert "from a later gp-farm" in refusal(tmp_path, "resume", tmp_path)
