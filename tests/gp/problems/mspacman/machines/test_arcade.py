"""Every step of the arcade path: our maze game, played from pixels through the farm."""

import json
import shutil

import pytest

from tests.arcade.building import build_set, needs_assembler, write_folder
from tests.arcade.maze_game import maze_game
from tests.farm.cli import coordinator, generations, refusal

pytestmark = [pytest.mark.slow, needs_assembler]
ARCADE = ("--machine", "arcade", "--language", "astar")
BLIND_SCORE = 240  # the most that she gets without steering


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder with the maze game, zipped, and a run on it."""
    folder = tmp_path_factory.mktemp("arcade")
    shutil.make_archive(folder / "game", "zip", write_folder(folder / "unpacked", maze_game().files))
    size = ("--population", 16, "--generations", 3, "--games", 1, "--validation-games", 2, "--test-games", 4)
    coordinator(
        folder, "run", *ARCADE, "--rom", "game.zip", *size, "--workers", 2, "--seed", 1, "--out", "run"
    )
    return folder


def score(folder, *arguments):
    return json.loads(coordinator(folder, "score", "run", "--json", "--games", 4, *arguments).stdout)


def test_players_evolve_and_the_champion_scores_the_same_again(folder):
    scored = score(folder, "--rom", "unpacked")
    assert len(generations(folder / "run")) == 3
    assert scored["machine"] == "arcade"
    assert scored["scores"] == json.loads((folder / "run/run.json").read_text())["test"]["scores"]
    assert scored["mean"] > 3 * BLIND_SCORE
    assert len(set(scored["scores"])) > 1


def test_the_frame_budget_stops_a_game(folder):
    assert score(folder, "--rom", "game.zip", "--max-frames", 50)["frames"] == 4 * 50


def test_a_game_that_never_starts_is_refused(folder):
    write_folder(folder / "stuck", build_set("mspacman", bytes.fromhex("76")).files)
    assert "did not reach its title screen" in refusal(folder, "score", "run", "--rom", "stuck")
