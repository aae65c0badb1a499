import json
import subprocess
import sys
from statistics import fmean

import pytest

pytest.importorskip("ale_py")

from emulator.mspacman.atari.model.mazes import MAZES
from gp import sexp
from gp.problems.mspacman.machines import atari as on_atari
from gp.problems.mspacman.machines.atari_model import ModelMachine
from gp.problems.mspacman.options import MsPacmanOptions
from tests.farm.cli import coordinator, results
from tests.gp.problems.mspacman import games
from tests.gp.problems.mspacman.test_problem import CAREFUL, load, play
from tests.places import ROOT

SHORT = ("--machine", "atari", "--max-frames", 600)
SMALL = (
    "--population",
    6,
    "--generations",
    2,
    "--validation-games",
    1,
    "--test-games",
    3,
    "--tuning-rounds",
    0,
)
WITHOUT_ALE = """
import sys
sys.modules["ale_py"] = None
from farm.commands.coordinator import main
sys.exit(main())
"""


def test_a_game_depends_on_its_program_and_seed_alone():
    trials = [(text, seed) for seed in range(3) for text in (CAREFUL, "(- 0 pill-distance)")]
    problem, fresh = (load(machine="atari", max_frames=4000) for _ in range(2))
    forward = [play(problem, *trial) for trial in trials]
    assert [play(fresh, *trial) for trial in reversed(trials)] == forward[::-1]
    assert len({outcome.score for outcome in forward}) > 3
    assert {outcome.counters["stopped"] for outcome in forward} == {0, 1}
    assert any(outcome.counters["levels"] for outcome in forward)


def test_budgets_end_a_game_and_say_so(monkeypatch):
    counters = play(load(machine="atari", max_frames=500), CAREFUL).counters
    assert [counters[name] for name in ("frames", "levels", "stopped", "deaths")] == [500, 0, 1, 0]
    dithering = play(load(machine="atari", max_idle_frames=50), "is-reversal").counters
    assert dithering["stopped"] and dithering["frames"] < 100
    monkeypatch.setattr(on_atari, "EPISODE_FRAMES", 1000)
    cut_short = play(load(machine="atari"), CAREFUL).counters
    assert cut_short["stopped"] and 500 < cut_short["frames"] < 1000 - on_atari.INTRO_FRAMES


def test_a_run_is_the_same_on_a_farm_and_score_repeats_it(lab, tmp_path):
    assert (
        "on the atari machine"
        in coordinator(tmp_path, "run", *SHORT, *SMALL, "--workers", 1, "--out", "here").stdout
    )
    lab.list_hosts(lab.server().name, lab.server().name)
    assert "embedded" not in coordinator(tmp_path, "run", *SHORT, *SMALL, "--out", "farm").stderr
    assert results(tmp_path / "here") == results(tmp_path / "farm")
    scored = json.loads(coordinator(tmp_path, "score", "here", *SHORT, "--games", 3, "--json").stdout)
    assert scored["scores"] == json.loads((tmp_path / "here" / "run.json").read_text())["test"]["scores"]


def test_the_shipped_champion_plays_as_well_as_when_it_was_measured(tmp_path):
    arguments = "champion-atari", "--games", 2, "--max-frames", 6000, "--json"
    scored = json.loads(coordinator(tmp_path, "score", *arguments).stdout)
    assert scored["machine"] == "atari" and scored["scores"] == [9840, 14431]


def test_a_game_ends_after_its_levels_and_counts_pills_and_lives():
    counters = play(load(machine="atari", max_levels=1), CAREFUL).counters
    assert [counters[name] for name in ("levels", "pills", "stopped")] == [1, 154, 0]
    assert play(load(machine="atari"), "(- 0 pill-distance)").counters["deaths"] == 3


def test_the_stand_in_has_the_cartridges_maze_and_its_planners_play_here():
    machine = next(games.frames(machine_type=ModelMachine, machine="atari-model"))[1]
    cartridge = on_atari.AtariMachine(machine.driver, MsPacmanOptions(machine="atari"), machine.memory)
    machine.driver.compiled.bound(sexp.read("0", machine.driver.language), cartridge.advance)(60, 1)
    assert cartridge.state.observation["maze"]["key"] == MAZES[0]["key"]
    here, there = (
        games.play(machine=name, max_levels=1, sticky=0).counters for name in ("atari", "atari-model")
    )
    assert here["levels"] == there["levels"] == 1 and 0.6 < here["frames"] / there["frames"] < 1.6


def test_the_thesis_sample_plays_here_too():
    sample = (ROOT / "examples" / "astar-sample.sexp").read_text()
    problem = load(machine="atari", language="astar")
    assert fmean(play(problem, sample, seed).score for seed in range(5)) > 1000


@pytest.mark.parametrize("command", [("run",), ("score", "champion-builtin")])
def test_without_the_extra_the_message_says_how_to_install_it(command, tmp_path):
    line = [sys.executable, "-c", WITHOUT_ALE, *command, "--machine", "atari"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "pip install '.[atari]'" in done.stderr
