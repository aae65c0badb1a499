"""An extension of Ms. Pac-Man through every command, each in a new process."""

import json

import pytest

from tests.farm.cli import coordinator, refusal, results
from tests.places import ROOT

SMALL = (
    "--population",
    6,
    "--generations",
    1,
    "--test-games",
    2,
    "--max-frames",
    600,
    "--seed-programs",
    "mine.sexp",
)


def test_every_command_plays_an_extension(lab, tmp_path):
    more = (
        "def blinky_x(memory: gp.World) -> float:\n    return memory.sight.ghosts[0].x ** 3\n\n\nproblem = "
    )
    source = (ROOT / "examples/mspacman_extended.py").read_text()
    (tmp_path / "mine.py").write_text(
        source.replace("problem = ", more).replace("[fruit_worth]", "[fruit_worth, blinky_x]")
    )
    (tmp_path / "mine.sexp").write_text("(- (+ fruit-worth (* survival blinky-x)) pill-distance)")
    first = coordinator(
        tmp_path, "run", "--problem", "mine.py", *SMALL, "--workers", 1, "--out", "run", "--no-report"
    )
    assert "plain Python" not in first.stderr
    tested = json.loads((tmp_path / "run/run.json").read_text())["test"]["scores"]
    assert (
        json.loads(coordinator(tmp_path, "score", "run", "--games", 2, "--json").stdout)["scores"] == tested
    )
    assert (
        "The fruit's points" in coordinator(tmp_path, "explain", "mine.sexp", "--problem", "mine.py").stdout
    )
    coordinator(tmp_path, "watch", "mine.sexp", "--problem", "mine.py", "--save", "a.gif", "--seconds", 6)
    lab.list_hosts(lab.server(problem=tmp_path / "mine.py").name)
    coordinator(tmp_path, "run", "--problem", "mine.py", *SMALL, "--out", "farmed", "--no-report")
    assert results(tmp_path / "farmed") == results(tmp_path / "run")
    assert "generation 2" in coordinator(tmp_path, "resume", "run", "--generations", 2).stdout


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return memory.sight.pils_left", "line 3: unknown field 'pils_left'; did you mean 'pills_left'?"),
        (
            "for each in memory.sight.ghosts: return each.headin",
            "line 3: unknown field 'headin'; did you mean 'heading'?",
        ),
    ],
)
def test_a_wrong_field_is_refused_at_once(body, message, tmp_path):
    word = f"def mine(memory: gp.World) -> float:\n    {body}"
    (tmp_path / "mine.py").write_text(f"import gp\n{word}\nproblem = gp.extend('mspacman', [mine])")
    assert message in refusal(tmp_path, "run", "--problem", "mine.py")
