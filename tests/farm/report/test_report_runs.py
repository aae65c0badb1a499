"""The report that a real run ends with, and the command in it."""

import html
import json
import os
import re
import shutil
import subprocess

from tests.farm.cli import COMMANDS, GATED, TOY, Background, coordinator, generations, results
from tests.farm.lab import until
from tests.places import ROOT


def repeat(run, elsewhere):
    command = re.search(r'<pre class="command">(.*?)</pre>', (run / "report.html").read_text())[1]
    elsewhere.mkdir()
    environment = {**os.environ, "PATH": f"{COMMANDS}:{os.environ['PATH']}"}
    subprocess.run(
        html.unescape(command), shell=True, cwd=elsewhere, env=environment, check=True, timeout=300
    )
    (again,) = (elsewhere / "runs").iterdir()
    return again


def hosts(run):
    return json.loads((run / "hosts.json").read_text())


def test_the_command_repeats_a_timed_run_of_files_that_are_gone(tmp_path):
    folder = tmp_path / "my files"
    folder.mkdir()
    source = (ROOT / "examples" / "regression.py").read_text()
    (folder / "a fit.py").write_text(source.replace("target=1e-20", "drop=['/'], guided=True"))
    (folder / "some data.csv").write_text("x,y\n1,2\n2,7\n3,1\n")
    (folder / "a start.sexp").write_text("(+ x (* x 0.5))")
    (folder / "it.toml").write_text(
        "problem = 'a fit.py'\ndata = 'some data.csv'\nseed-programs = ['a start.sexp']\ndrop = []\n"
        "guided = false\ngive-up-at = -1e-20\ngames = 4\n"
        "mutations = ['insert', 'remove']\npopulation = 20\nseed = 7\n"
    )
    run = tmp_path / "it's <a> $run"
    assert (
        "The report is in" in coordinator(folder, "run", "it.toml", "--time-limit", 0.5, "--out", run).stdout
    )
    shutil.rmtree(folder)
    again = repeat(run, tmp_path / "elsewhere")
    assert results(again) == results(run)
    first, second = (json.loads((each / "run.json").read_text()) for each in (run, again))
    assert second["settings"] == first["settings"] | {"generations": len(generations(run))}
    assert second["test"] == first["test"]


def test_hosts_are_recorded_while_a_run_waits_and_add_up_over_a_resume(tmp_path, lab):
    gate, run = tmp_path / "gate", tmp_path / "run"
    lost = lab.server(problem=GATED, GATE_FILE=str(gate))
    lab.list_hosts(lost.name)
    flags = ("--problem", GATED, "--hosts", lab.hosts_file, "--population", 6, "--generations", 10**6)
    running = Background(tmp_path, "run", *flags, "--out", run)
    lab.callback(lambda: running.process.is_running() and running.process.kill())
    running.hear("generation 2 ")
    lost.kill()
    until(lambda: (run / "hosts.json").exists() and hosts(run).get(lost.name, {}).get("troubles"))
    coordinator(tmp_path, "report", run)
    page = (run / "report.html").read_text()
    assert "in progress" in page and "lost (1 time)" in page
    running.process.terminate()
    running.end(status=130)

    before, second = hosts(run)[lost.name], lab.server(problem=GATED, GATE_FILE=str(gate))
    lab.list_hosts(second.name)
    coordinator(tmp_path, "resume", run, "--generations", len(generations(run)) + 1)
    assert hosts(run)[lost.name] == before and before["games"] > 0
    warm_up_and_test = 1 + 3
    assert hosts(run)[second.name]["games"] == int(generations(run)[-1]["games"]) + warm_up_and_test
    page = (run / "report.html").read_text()
    assert "finished" in page and "lost (1 time)" in page and second.name in page


def test_a_sweep_writes_one_report(tmp_path):
    (tmp_path / "two.toml").write_text(f"problem = '{TOY}'\nseeds = 2\ngenerations = 1\npopulation = 4\n")
    coordinator(tmp_path, "run", "two.toml", "--no-report")
    assert not list(tmp_path.rglob("report.html"))
    coordinator(tmp_path, "run", "two.toml")
    (page,) = tmp_path.rglob("report.html")
    assert page.parent.name == "two"
    assert "2 runs of 1 method" in page.read_text() and "embedded server" in page.read_text()
