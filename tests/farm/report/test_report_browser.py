"""The page in headless Chromium, with no network, and its replay."""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from farm.commands.coordinator import main
from farm.report.closing import close_with_report
from gp.trees.tree import MAX_NODES
from tests.farm.recorded import amend, record_run
from tests.places import ROOT

FILMED = ROOT / "tests" / "farm" / "problems" / "filmed.py"
CHROMIUM = shutil.which("chromium")
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *(
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ),
    *("--allow-file-access-from-files", "--enable-logging=stderr", "--dump-dom"),
    *["--no-sandbox"] * (os.geteuid() == 0),
]
# The report allows no script, so it is measured from a page that frames it.
FRAME = """<body><iframe src="alone.html" width="1200" height="800"></iframe><script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  document.body.textContent = JSON.stringify({
    title: page.querySelector("h1").textContent,
    replay: all("img").map(each => each.naturalWidth),
    lines: all("[id=series] > path").map(each => each.getTotalLength()),
    nodes: all(".tree text").length,
    width: page.documentElement.scrollWidth,
    height: page.documentElement.scrollHeight,
    outside: all("script, link, iframe, [href], [src]:not([src^='data:'])").length,
  });
};
</script>"""


def balanced(leaves):
    return f"(+ {balanced(leaves // 2)} {balanced(leaves - leaves // 2)})" if leaves > 1 else "1"


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
def test_the_page_stands_alone_and_holds_the_largest_tree(tmp_path):
    run, title = tmp_path / "run", "<script>document.write(1)</script> & $é$"
    record_run(run, FILMED)
    (run / "best.sexp").write_text("(+ 1 " * 150 + balanced(MAX_NODES // 2 - 150) + ")" * 150)
    amend(run, title=title)
    assert main(["report", str(run), "--out", str(tmp_path / "alone.html")]) == 0
    first_score = json.loads((run / "run.json").read_text())["test"]["scores"][0]
    shutil.rmtree(run)

    (tmp_path / "frame.html").write_text(FRAME)
    command = [
        CHROMIUM,
        *FLAGS,
        f"--user-data-dir={tmp_path / 'profile'}",
        (tmp_path / "frame.html").as_uri(),
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    seen = json.loads(html.unescape(re.search(r"<body>(.*?)\s*</body>", done.stdout, re.DOTALL)[1]))
    assert "CONSOLE" not in done.stderr  # where a bad path or a refused request would show
    assert (seen["title"], seen["nodes"], seen["outside"]) == (title, MAX_NODES - 1, 0)
    assert seen["replay"] == [first_score]
    assert len(seen["lines"]) == 9 and min(seen["lines"]) > 250
    assert seen["width"] <= 1200 and seen["height"] < 5000


def test_a_replay_that_fails_leaves_the_rest_of_the_page(tmp_path, monkeypatch):
    run = record_run(tmp_path, FILMED)
    monkeypatch.setenv("REPLAY_FAULT", "no film left")
    close_with_report(tmp_path, {tmp_path: run.problem})
    page = (tmp_path / "report.html").read_text()
    assert "cannot be played here: no film left" in page and "Test score for film" in page


def test_a_run_does_not_compile_the_game_for_its_report(tmp_path):
    run = record_run(tmp_path, FILMED)
    close_with_report(tmp_path, {tmp_path: replace(run.problem, is_compiled=lambda: False)})
    page = (tmp_path / "report.html").read_text()
    assert "<img" not in page and f"farm-coordinator report {tmp_path}" in page
