import json
import shutil

import pytest

import farm
import gp
from gp.authoring.catalog import Catalog, ProblemSpec
from tests.farm.cli import TOY, coordinator, generations, refusal, results
from tests.farm.projects import write_project
from tests.places import ROOT

SUM = "import gp\n\n{word}\n\nproblem = gp.define([plus, gp.constants(float, 1, 2)], lambda program: program())\n"


def test_a_problem_that_draws_at_random_runs_alike_everywhere(lab, tmp_path):
    problem = write_project(tmp_path / "my project")
    coordinator(tmp_path, "run", "--problem", problem, "--workers", 1, "--out", "alone")
    lab.list_hosts(lab.server(problem=problem).name, lab.server(problem=problem, workers=2).name)
    coordinator(tmp_path, "run", "--problem", problem, "--out", "farmed")
    assert results(tmp_path / "alone") == results(tmp_path / "farmed")
    here = gp.evolve(gp.load(problem))
    assert [each.best for each in here.history] == [
        float(row["best"]) for row in generations(tmp_path / "alone")
    ]
    with farm.evaluator(problem, hosts=lab.hosts_file) as evaluate:
        assert gp.evolve(gp.load(problem), evaluate).history == here.history


def test_a_run_keeps_all_of_a_problems_files(tmp_path):
    coordinator(tmp_path, "run", "--problem", write_project(tmp_path / "project"), "--out", "run")
    shutil.rmtree(tmp_path / "project")
    assert "differs" not in coordinator(tmp_path, "resume", "run", "--generations", 5).stderr
    assert "for fit.py" in coordinator(tmp_path, "score", "run", "--games", 2).stdout


@pytest.mark.parametrize("name", ["fit.py", "shapes.py", "data/points.csv"])
def test_the_fingerprint_covers_each_of_them(name, tmp_path):
    catalog, spec = Catalog([write_project(tmp_path)]), ProblemSpec("fit.py")
    before = catalog.fingerprint(spec)
    (tmp_path / name).write_text((tmp_path / name).read_text() + "\n")
    assert catalog.fingerprint(spec) != before


@pytest.mark.parametrize(
    ("word", "message"),
    [
        (
            "def plus(a: float, b) -> float:\n    return a + b",
            "mine.py, line 3: plus needs a type annotation for 'b'",
        ),
        ("import no_such_package", "mine.py, line 3: ModuleNotFoundError: No module named 'no_such_package'"),
        ("def plus(:", "mine.py, line 3: SyntaxError"),
        (
            "def plus(a: bool) -> float:\n    return a",
            "mine.py, line 6: the own language cannot finish a tree",
        ),
        ("# /// script\n# [tool.gp-farm]\n# files = ['../x']\n# ///", "name files inside its own folder"),
        ("# /// script\n# [tool.gp-farm]\n# files = ['x.csv']\n# ///", "no such file beside it"),
    ],
)
def test_a_mistake_is_shown_at_its_own_line(word, message, tmp_path):
    (tmp_path / "mine.py").write_text(SUM.format(word=word))
    assert message in refusal(tmp_path, "run", "--problem", "mine.py")


def test_an_exception_in_a_primitive_is_shown_at_its_own_line(tmp_path):
    (tmp_path / "mine.py").write_text(
        SUM.format(word="def plus(a: float, b: float) -> float:\n    return [a][1]")
    )
    assert (
        'mine.py", line 4, in plus' in coordinator(tmp_path, "run", "--problem", "mine.py", status=1).stderr
    )


def test_an_installed_package_offers_a_problem(tmp_path, monkeypatch):
    info = tmp_path / "site/toys-1.0.dist-info"
    info.mkdir(parents=True)
    shutil.copy(TOY, info.parent / "toys.py")
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toys\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[gp_farm.problems]\nparabola = toys:problem\n")
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}:{info.parent}")
    coordinator(tmp_path, "run", "--problem", "parabola", "--out", "run")
    assert "the toy problem" in coordinator(tmp_path, "score", "run/best.sexp").stdout
    assert "did you mean 'parabola'" in refusal(tmp_path, "run", "--problem", "parabol")


def test_regression_reads_a_csv_file_and_the_run_keeps_it(tmp_path):
    rows = "".join(f"{a};{b};{a * b + a}\r\n" for a in range(-3, 4) for b in (1, 2.5, 7))
    (tmp_path / "my data.csv").write_text(f"\ufeffwidth (cm);2nd;area\r\n{rows};;\r\n", newline="")
    coordinator(
        tmp_path, "run", "--problem", ROOT / "examples/regression.py", "--data", "my data.csv", "--out", "run"
    )
    (tmp_path / "my data.csv").unlink()
    assert "(width-cm)" in (tmp_path / "run/best.sexp").read_text()
    assert json.loads(coordinator(tmp_path, "score", "run", "--games", 1, "--json").stdout)["mean"] < 1e-20


def test_whole_populations_load_with_scores_and_parents(tmp_path):
    coordinator(tmp_path, "run", "--problem", TOY, "--keep-populations", "--islands", 2, "--out", "run")
    kept = [farm.load_population(tmp_path / "run", number) for number in range(1, 6)]
    assert kept == [
        each.population for each in gp.evolve(gp.load(TOY), keep_populations=True, islands=2).history
    ]
    assert kept[1][0].tree == kept[0][kept[1][0].parents[0]].tree
    heading, *rows = (tmp_path / "run/statistics.csv").read_text().splitlines()
    assert heading.startswith("generation,island,best,mean,mean_size,effective_size,variety,uses +,uses -,")
    assert len(rows) == 5 * 2
