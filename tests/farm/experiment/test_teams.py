"""The arena through the command line."""

import json

import pytest

from tests.farm.cli import TOY, coordinator, generations, refusal


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arena")
    flags = ["--population", 32, "--generations", 3, "--map", "small", "--no-report", "--out", "run"]
    coordinator(folder, "run", "--problem", "arena", *flags)
    (folder / "team").mkdir()
    (folder / "team" / "idle.sexp").write_text("(health)")
    (folder / "circling.sexp").write_text("; language: l1\n(circle-strafe-left)")
    return folder


def score(folder, *arguments):
    return json.loads(coordinator(folder, "score", *arguments, "--json").stdout)


def test_the_best_column_is_the_score_against_the_fixed_team_which_picks_the_champion(folder):
    rows = generations(folder / "run")
    assert [row["best"] for row in rows] == [row["validation"] for row in rows]
    champion = (folder / "run" / "best.sexp").read_text()
    number = int(champion.partition("generation ")[2].split()[0])
    assert float(rows[number - 1]["best"]) == max(float(row["best"]) for row in rows)


def test_a_saved_program_needs_no_flag_to_repeat_its_test_score(folder):
    result = score(folder, "run/best.sexp")
    assert (result["map"], result["against"][-1]["name"]) == ("small", "bot-stock")
    assert result["scores"] == json.loads((folder / "run" / "run.json").read_text())["test"]["scores"]


def test_a_team_of_drafted_winners_folders_and_shipped_bots(folder):
    result = score(
        folder, "bot-stock", "--against", "run", "team", "bot-sentry", "--draft", 1, 3, "--games", 8
    )
    names = ["run/winners/0001.sexp", "run/winners/0003.sexp", "team/idle.sexp", "bot-sentry"]
    assert [each["name"] for each in result["against"]] == names
    assert result["against"][2]["wins"] == 2
    signs = [(lead > 0) - (lead < 0) for lead in result["scores"]]
    assert [result[key] for key in ("wins", "draws", "losses")] == [signs.count(sign) for sign in (1, 0, -1)]
    assert result["points"] == sum(signs) / 2


def test_a_frag_limit_and_a_program_without_a_header(folder):
    said = coordinator(
        folder, "score", "team/idle.sexp", "--against", "bot-stock", "--frag-limit", 50, "--games", 2
    )
    assert "mean -50 over 2 games" in said.stdout
    assert "Won 0, drew 0 and lost 2" in said.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["bot-stock", "--against", "run", "--draft", 4], "no generation 4"),
        (["bot-stock", "--against", "bot-sentry", "--draft", 1], "name a run directory"),
        (["bot-stock", "--against", "bot-stok"], "bot-stock"),
        (["run", "--against", "circling.sexp"], "in the l1 language, not l2"),
        (["run", "--language", "astar"], "unknown language"),
        (["run", "--machine", "atari"], "no setting of the problem arena"),
        (["team/idle.sexp", "--problem", TOY, "--against", "team"], "needs a game for two"),
    ],
)
def test_refusals(folder, arguments, words):
    assert words in refusal(folder, "score", *arguments)


def test_each_of_the_fifteen_all_stars_is_met_equally_often(folder):
    against = score(folder, "bot-stock", "--against", "all-stars")["against"]
    assert [each["wins"] + each["draws"] + each["losses"] for each in against] == [7] * 15
