import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.farm.cli import TOY, command_line, coordinator, generations, refusal, results
from tests.places import ROOT

SMALL = ("--population", 24, "--generations", 3, "--max-frames", 3000, "--test-games", 5)
TUNING = ("--tuning-rounds", 2, "--tuning-samples", 6, "--tuning-games", 1)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    return folder / "run", coordinator(folder, "run", *SMALL, *TUNING, "--workers", 1, "--out", "run").stdout


def test_a_run_shows_progress_then_its_champion_and_test_score(first_run):
    run, output = first_run
    assert [line.split()[1] for line in output.splitlines() if "games/s" in line] == ["1", "2", "3"]
    assert "\x1b" not in output
    program = "".join(line for line in (run / "best.sexp").open() if not line.startswith(";"))
    assert program in output
    mean = json.loads((run / "run.json").read_text())["test"]["mean"]
    assert f"on the builtin machine: mean {mean:,.0f} over 5 games (95% interval" in output
    assert "frame budget" in output
    assert [row["generation"] for row in generations(run)] == ["1", "2", "3"]
    assert len(list((run / "winners").iterdir())) == 3


def test_results_do_not_depend_on_workers_or_servers(first_run, lab, tmp_path):
    coordinator(tmp_path, "run", *SMALL, *TUNING, "--workers", 2, "--out", "two workers")
    lab.list_hosts(lab.server().name, lab.server().name)
    assert "embedded" not in coordinator(tmp_path, "run", *SMALL, *TUNING, "--out", "two servers").stderr
    assert results(first_run[0]) == results(tmp_path / "two workers") == results(tmp_path / "two servers")


def test_a_saved_planner_records_its_search_and_flags_override_that(first_run, tmp_path):
    saved = (first_run[0] / "best.sexp").read_text()
    assert "; search-width: 2\n; search-depth: 24\n" in saved
    (tmp_path / "wide.sexp").write_text(saved.replace("width: 2", "width: 5"))
    for flags, width in [((), 5), (("--search-width", 3), 3)]:
        scored = coordinator(
            tmp_path, "score", "wide.sexp", "--games", 1, "--max-levels", 1, "--json", *flags
        )
        assert json.loads(scored.stdout)["search_width"] == width


def test_score_repeats_the_test_score_of_a_run(first_run, tmp_path):
    run, _ = first_run
    scored = json.loads(coordinator(tmp_path, "score", run, "--games", 5, "--json").stdout)
    assert scored["scores"] == json.loads((run / "run.json").read_text())["test"]["scores"]
    assert scored["machine"] == "builtin"
    assert 0 < scored["frames"] <= 15_000 and scored["seconds"] > 0


def test_the_shipped_champions_play_as_well_as_when_they_were_measured(tmp_path):
    def scored(*arguments):
        return json.loads(coordinator(tmp_path, "score", *arguments, "--json").stdout)

    assert sum(scored("champion-rating", "--games", 12, "--lag", 0)["scores"]) == 1_395_670
    assert scored("champion-builtin", "--games", 1, "--max-levels", 25)["scores"] == [226_080]
    assert scored("champion-arena", "--games", 180, "--against", "all-stars", "challengers")["wins"] == 116


def test_the_thesis_set_up_runs_and_can_be_seeded_with_its_sample(tmp_path):
    experiment, sample = ROOT / "examples/johansen-2012.toml", ROOT / "examples/astar-sample.sexp"
    coordinator(tmp_path, "run", experiment, *SMALL, "--seed-programs", sample, "--out", "run")
    record = json.loads((tmp_path / "run/run.json").read_text())
    assert (record["settings"]["population"], record["settings"]["selection"]) == (24, "proportionate")
    assert record["seed_programs"][0].startswith("(do (adjust-point (get-pinky) 1000.0)")
    assert (
        json.loads(coordinator(tmp_path, "score", sample, "--games", 2, "--json").stdout)["language"]
        == "astar"
    )


def test_each_run_gets_a_new_folder_and_a_time_limit_picks_the_last_generation(tmp_path):
    coordinator(tmp_path, "run", "--problem", TOY, "--time-limit", 0.3)
    (timed,) = (tmp_path / "runs").iterdir()
    coordinator(tmp_path, "run", "--problem", TOY, "--generations", len(generations(timed)))
    (counted,) = set((tmp_path / "runs").iterdir()) - {timed}
    assert results(timed) == results(counted)


def test_a_terminal_gets_a_live_bar(tmp_path):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    process = subprocess.Popen(
        command_line("run", "--problem", TOY), cwd=tmp_path, stdout=theirs, env=environment
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    assert process.wait() == 0
    assert b"\x1b[?25l" in shown and b"games/s" in shown


def test_files_as_people_save_them_mean_the_same(tmp_path):
    folder = tmp_path / "mes expériences"
    folder.mkdir()
    (folder / "a.sexp").write_bytes("\ufeff; réponse\r\n(+\t(* x x)\r\n x)\r\n".encode())
    text = (
        f"\ufeff# été\r\nproblem = '{TOY}'\r\nseed_programs = ['a.sexp']\r\ntest-games = 3\r\nout = 'run'\r\n"
    )
    (folder / "e.toml").write_bytes(text.encode())
    assert "mean 100 over 3 games" in coordinator(tmp_path, "run", folder / "e.toml").stdout
    assert "mean 100 over 2 games" in coordinator(tmp_path, "score", folder / "run", "--games", 2).stdout
    assert "pass that file with --problem" in refusal(tmp_path, "score", folder / "run/best.sexp")


@pytest.mark.parametrize(
    ("name", "text", "arguments", "message"),
    [
        (
            "p.sexp",
            "(+ 1\n  (* 2 3)",
            ["score", "p.sexp"],
            "p.sexp, line 1, column 1: this '(' is never closed",
        ),
        (
            "p.sexp",
            "(do\n (adjust-point 3 4))",
            ["score", "p.sexp"],
            "line 2, column 16: expected Point here",
        ),
        ("p.sexp", "(+ 1 survivl)", ["score", "p.sexp"], "did you mean 'survival'?"),
        (
            "p.sexp",
            "; language: astar\n1",
            ["run", "--seed-programs", "p.sexp"],
            "in the astar language, not planner",
        ),
        ("e.toml", "mutaton-rate = 0.1", ["run", "e.toml"], "did you mean 'mutation-rate'?"),
        ("e.toml", "population = '10'", ["run", "e.toml"], "population must be a whole number"),
        ("e.toml", "seed = 1\nlanguage = astar", ["run", "e.toml"], "line 2, column 12"),
        ("hosts.txt", "a b", ["run"], "line 1"),
        ("best.sexp", "mine", ["run", "--out", "."], "would overwrite best.sexp"),
        ("other", "", ["run", "--crossover-rate", "1.2"], "crossover-rate must be from 0 to 1"),
        ("other", "", ["run", "--populaton", "5"], "did you mean '--population'?"),
        ("other", "", ["run", "--language", "a-star"], "did you mean 'astar'?"),
        ("other", "", ["run", "missing.toml"], "cannot read missing.toml"),
        ("other", "", ["score", "champion-bultin"], "did you mean 'champion-builtin'?"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, name, text, arguments, message):
    (tmp_path / name).write_text(text)
    assert message in refusal(tmp_path, *arguments)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: text}


def test_a_run_is_never_overwritten(first_run, tmp_path):
    before = results(first_run[0])
    assert "already holds a run" in refusal(tmp_path, "run", "--out", first_run[0])
    assert results(first_run[0]) == before


def test_help_imports_nothing_heavy():
    code = "import sys, farm.commands.coordinator as c; c.build_parser(); print(*sys.modules)"
    assert not {"numba", "numpy", "zmq", "rich"} & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )
