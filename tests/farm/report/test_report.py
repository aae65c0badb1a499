"""Reports on runs that were made in this process."""

import csv
import json
import math
import re
import shutil
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

from farm.commands.coordinator import main
from farm.report.closing import close_with_report
from farm.report.runs import find_runs, studies_of
from tests.farm.cli import TOY, generations
from tests.farm.recorded import amend, record_run

SELECTIONS = ("rank", "tournament", "proportionate")
SEEDS = (1, 2, 3, 4)
AWKWARD = "=1+$x_1$ <b>&amp;\\end 50% é"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.text = path.read_text(), [], ""
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data + " "


def report(folder, *flags):
    assert main(["report", str(folder), *map(str, flags)]) == 0
    return Page(folder / "report.html")


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def mean_of(run):
    return json.loads((run / "run.json").read_text())["test"]["mean"]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    for selection in SELECTIONS:
        for seed in SEEDS:
            record_run(folder / f"{selection}-{seed}", TOY, selection=selection, seed=seed, test_games=5)
    return folder


@pytest.fixture(scope="module")
def paper(study, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    report(study, "--export", folder)
    return folder


@pytest.fixture
def run(study, tmp_path):
    return shutil.copytree(study / "rank-1", tmp_path / "run", ignore=shutil.ignore_patterns("report.html"))


def test_a_page_has_the_curves_the_score_and_the_champion(run):
    assert "Each gave this same score" in report(run).text
    amend(run, test={"after_generation": 5, "scores": [1, 2, 3]})
    page = report(run)
    assert page.tags.count("svg") == 7
    assert "interval is -0.4841 to 4.484" in page.text
    assert (run / "best.sexp").read_text().strip() in page.text
    assert "published" not in page.text


def test_every_figure_is_exported_with_its_numbers(paper):
    figures = [path.stem for path in paper.glob("*.pdf")]
    assert len(figures) == 16
    for name in figures:
        assert (paper / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert ElementTree.parse(paper / f"{name}.svg").getroot().tag.endswith("svg")
        assert rows(paper / f"{name}.csv")
    last = [row for row in rows(paper / "primitives.csv") if row["generation"] == "5"]
    assert sum(float(row["% of all nodes"]) for row in last) == pytest.approx(100)


def test_the_table_of_methods_agrees_with_scipy(study, paper):
    scores = {
        f"selection={name}": [mean_of(study / f"{name}-{seed}") for seed in SEEDS] for name in SELECTIONS
    }
    table = rows(paper / "methods.csv")
    assert [row["method"] for row in table] == sorted(scores, key=lambda name: -np.mean(scores[name]))
    for row in table:
        own = scores[row["method"]]
        wanted = (4, np.mean(own), np.median(own), *stats.t.interval(0.95, 3, np.mean(own), stats.sem(own)))
        found = [float(row[name]) for name in ("runs", "mean", "median", "95% low", "95% high")]
        assert found == pytest.approx(wanted, rel=1e-3)
    pairs = rows(paper / "pairs.csv")
    for pair in pairs:
        test = stats.mannwhitneyu(scores[pair["first"]], scores[pair["second"]])
        assert (float(pair["p"]), float(pair["A of first"])) == pytest.approx(
            (test.pvalue, test.statistic / 16)
        )
    least = min(pairs, key=lambda pair: float(pair["p"]))
    assert float(least["Holm p"]) == pytest.approx(min(1, 3 * float(least["p"])))
    assert [row["Holm p"] for row in table] == ["", *(pair["Holm p"] for pair in pairs[:2])]


def test_groups_are_compared_by_generation_and_by_games(study, paper):
    runs = [generations(study / f"rank-{seed}") for seed in SEEDS]

    def points(name):
        return [row for row in rows(paper / name) if row["series"] == "selection=rank"]

    found = [float(row["score"]) for row in points("methods-best-by-generation.csv")]
    assert found == pytest.approx(np.mean([[float(row["best"]) for row in run] for run in runs], axis=0))

    def best_after(run, games):
        totals = np.cumsum([int(row["games"]) for row in run])
        return [float(row["best"]) for row, total in zip(run, totals, strict=True) if total <= games][-1]

    by_games = points("methods-best-by-games.csv")
    assert len(by_games) >= 5
    for row in by_games:
        wanted = np.mean([best_after(run, int(row["games played"])) for run in runs])
        assert float(row["score"]) == pytest.approx(wanted)


def test_a_minimised_problem_ranks_the_other_way_and_leaves_out_nan(study, tmp_path):
    for name, errors in {"rank": (1, 2, 3, None), "tournament": (5, 6, 7, 8)}.items():
        for seed, error in zip(SEEDS, errors, strict=True):
            run = shutil.copytree(study / f"{name}-{seed}", tmp_path / "runs" / f"{name}-{seed}")
            amend(run, minimise=True, test={"after_generation": 5, "scores": [error]})
    assert "lower is better" in report(tmp_path / "runs", "--export", tmp_path).text
    first, second = rows(tmp_path / "methods.csv")
    assert (first["method"], first["runs"], first["left out"]) == ("selection=rank", "3", "1")
    assert second["A of first"] == "1.0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scores", [["nan"] * 5, ["inf", "nan", 0, "-inf", 0], [1e308, 1, 0, 1e-320, 1e140]])
def test_any_scores_can_be_drawn(scores, run, tmp_path):
    table = generations(run)
    with (run / "generations.csv").open("w") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        for row, score in zip(table, scores, strict=True):
            writer.writerow(row | dict.fromkeys(("best", "mean", "validation"), score))
    amend(
        run,
        minimise=True,
        test={"after_generation": 5, "scores": [x if math.isfinite(float(x)) else None for x in scores]},
    )
    assert not re.search(r'="[^"]*\b(nan|inf)', report(run, "--export", tmp_path).source)


def test_other_machines_and_versions_are_kept_apart_and_a_copy_counts_once(study, tmp_path):
    for name, source in enumerate((1, 1, 2, 3, 4)):
        shutil.copytree(study / f"rank-{source}", tmp_path / str(name))
    amend(tmp_path / "3", fingerprint="another")
    amend(tmp_path / "4", title="the toy problem on another machine")
    sizes = [sorted(len(group.runs) for group in each.groups) for each in studies_of(find_runs([tmp_path]))]
    assert sizes == [[1, 2], [1]]
    assert "fingerprint=anothe" in report(tmp_path).text


@pytest.mark.parametrize(
    ("machine", "label", "published", "absent"),
    [
        ("builtin", "builtin remake", "original arcade game 24,341", "MuZero"),
        ("arcade", "original arcade game", "original arcade game 9,848", "remake"),
        ("atari", "Atari 2600", "Atari 2600 2,311", "arcade"),
    ],
)
def test_every_score_names_its_machine(machine, label, published, absent, run):
    amend(run, problem_settings={"machine": machine})
    text = report(run).text
    assert f"This champion ({label})" in text and published in text and absent not in text
    assert ("not one on the original arcade game" in text) == (machine == "builtin")


def test_names_stay_text(study, tmp_path):
    for seed, grammar in ((1, AWKWARD), (2, "_plain")):
        run = shutil.copytree(study / f"rank-{seed}", tmp_path / "runs" / f"<b>{seed}")
        amend(run, title=AWKWARD, problem_settings={"=kind": grammar})
        (run / "best.sexp").write_text("(<b> (</pre><script>) 1)")
        (run / "hosts.json").write_text(json.dumps({AWKWARD: {"games": 1, "seconds": 1, "troubles": {}}}))
        statistics = run / "statistics.csv"
        statistics.write_text(statistics.read_text().replace("uses x", "uses _x"))
    page = report(tmp_path / "runs", "--export", tmp_path)
    assert not {"b", "script"} & set(page.tags)
    assert AWKWARD in page.text and "</pre><script>" in page.text
    assert {row["method"] for row in rows(tmp_path / "methods.csv")} == {f"'=kind={AWKWARD}", "'=kind=_plain"}
    assert {row["series"] for row in rows(tmp_path / "primitives.csv")} >= {"'+", "_x"}
    for name, wanted in (("methods-size", f"=kind={AWKWARD}"), ("primitives", "_x")):
        assert wanted in ElementTree.parse(tmp_path / f"{name}.svg").getroot().itertext()
    spelled = r"=kind==1+\$x\_1\$ \textless{}b\textgreater{}\&amp;\textbackslash{}end 50\% é & $1$ &"
    assert spelled in (tmp_path / "methods.tex").read_text()


def test_a_report_on_several_runs_overwrites_nothing(study, run, tmp_path, monkeypatch, capsys):
    own = report(run).source
    monkeypatch.chdir(run)
    assert main(["report", ".", str(study / "rank-2")]) == 0
    assert "2 runs of 1 method" in Page(run / "report-comparison.html").text
    assert (run / "report.html").read_text() == own

    monkeypatch.chdir(tmp_path)
    (tmp_path / "report.html").write_text("my own")
    assert main(["report", "run", str(study)]) == 2
    assert "--out" in capsys.readouterr().err and (tmp_path / "report.html").read_text() == "my own"


def test_a_run_with_no_generation_or_half_a_row(run, tmp_path):
    record = json.loads((run / "run.json").read_text())
    del record["test"]
    (run / "run.json").write_text(json.dumps(record))
    with (run / "generations.csv").open("a") as file:
        file.write("6,1")
    assert "Validation score so far" in report(run).text
    for name in ("generations.csv", "statistics.csv", "best.sexp"):
        (run / name).unlink()
    assert "No generation is complete" in report(run, "--export", tmp_path).text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("run.json", '{"format": 1}', "is damaged"),
        ("best.sexp", "(+ 1", "best.sexp, line 1, column 1: this '(' is never closed"),
        ("generations.csv", "generation\n1\n", "lacks a column"),
        ("statistics.csv", "generation\nx\n", "is damaged"),
    ],
)
def test_a_damaged_run_is_named(name, text, message, run, capsys):
    (run / name).write_text(text)
    assert main(["report", str(run)]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("command", ["status", "report", "score", "resume"])
@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"time_limit": "soon"}, "time_limit"),
        ({"settings": {"populaton": 5}}, "populaton"),
        ({"farm": {"workers": -1}}, "workers"),
        ({"test": {"after_generation": 5, "scores": ["many"]}}, "scores"),
        ({"format": 99}, "from a later gp-farm"),
    ],
)
def test_every_command_checks_the_record(command, change, named, run, capsys):
    amend(run, **change)
    assert main([command, str(run)]) == 2
    assert named in capsys.readouterr().err


def test_the_champions_generation_does_not_come_from_a_comment(run):
    best, origin = (
        run / "best.sexp",
        json.loads((run / "checkpoint.json").read_text())["champion"]["generation"],
    )
    best.write_text(best.read_text().replace("generation", "generation 777"))
    assert re.search(r"nodes? generation (\d+)", report(run).text)[1] == str(origin)


def test_a_folder_without_runs_is_refused(tmp_path, capsys):
    assert main(["report", str(tmp_path)]) == main(["report", str(tmp_path / "absent")]) == 2
    assert re.search("holds no run.*\n.*there is no folder", capsys.readouterr().err)


def test_a_closing_report_that_cannot_be_written_only_says_so(run, capsys):
    (run / ".report.html.new").symlink_to("/dev/full")
    close_with_report(run, {})
    assert "The results are saved, but the report is not" in capsys.readouterr().err
    assert not (run / "report.html").exists()
