"""The commands and code that the README and the guides show do run, in a copy of a clone's top folder."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from farm.commands import coordinator, deploy
from farm.commands.reference import PAGES
from tests.farm.lab import in_namespaces
from tests.places import ROOT
from tests.snippets import Reader, snippets

PAGE_FILES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(page):
    text = "".join(text for language, _, text in snippets(page) if language == "sh").replace("\\\n", "")
    lines = (shlex.split(line, comments=True) for line in text.splitlines())
    return [words for words in lines if words and words[0].startswith("farm-")]


def follow_the_page(lab):
    subprocess.run(["mount", "-t", "proc", "proc", "/proc"], check=True)
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    Reader(lab.folder).follow(Path(os.environ["PAGE"]))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ip"), reason="needs iproute2, for a network of its own")
@pytest.mark.parametrize("page", [*filter(snippets, PAGE_FILES)], ids=lambda page: page.name)
def test_every_snippet_runs(page, tmp_path, monkeypatch):
    monkeypatch.setenv("PAGE", str(page))
    in_namespaces("-rmnpf", follow_the_page, tmp_path)


def test_the_guide_to_writing_a_problem_gives_what_it_says(tmp_path):
    page = ROOT / "docs/problems.md"
    problem, grammars, header, from_python = (
        text for language, _, text in snippets(page) if language == "python"
    )
    with_grammar = f"{grammars}\n{problem}".replace("target=0", "target=0, grammars=grammars")
    (tmp_path / "data").mkdir()
    (tmp_path / "data/any.csv").touch()
    (tmp_path / "parabola.py").write_text(header + with_grammar)
    check = "assert evolved.champion(3.0) == 12 and same.history == evolved.history"
    check += "; gp.evolve(problem, grammar='polynomial', generations=2)"
    subprocess.run([sys.executable, "-c", from_python + check], cwd=tmp_path, check=True)


@pytest.mark.parametrize("page", PAGE_FILES, ids=lambda page: page.name)
def test_every_command_shown_is_understood_and_every_link_leads_somewhere(page):
    for name, *arguments in commands(page):
        if name != "farm-server":
            {"farm-coordinator": coordinator, "farm-deploy": deploy}[name].build_parser().parse_args(
                arguments
            )
    for target in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text()):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("path", PAGES)
def test_the_reference_pages_follow_the_definitions(path):
    assert (ROOT / path).read_text() == PAGES[path](), "run `python -m farm.commands.reference`"


@pytest.mark.parametrize(
    "command", ["run", "resume", "status", "score", "watch", "report", "explain", "list"]
)
def test_each_help_has_an_example_that_is_understood(command, capsys):
    with pytest.raises(SystemExit):
        coordinator.build_parser().parse_args([command, "--help"])
    _, *example = shlex.split(capsys.readouterr().out.partition("example:\n")[2].splitlines()[0])
    assert coordinator.build_parser().parse_args(example).command == command
