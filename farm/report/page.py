"""The whole page: for each study a comparison, if it has several runs, and then its leading run."""

import re
from collections.abc import Sequence
from datetime import datetime
from importlib.resources import files
from typing import NamedTuple

from farm.report import figures
from farm.report.figures import COLOURS, Curves, Strips
from farm.report.markup import Html, folded, joined, table, tag
from farm.report.methods import Findings, findings
from farm.report.page_charts import curves_figure, strips_figure
from farm.report.repeat import repeating_command
from farm.report.replay import Clip
from farm.report.run_page import counted, hosts_section, run_sections
from farm.report.runs import StoredRun, Study
from farm.storage.host_stats import stats_of_runs, sweeps_of
from gp.support.text import printable

OPENING = '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="generator" content="gp-farm">'
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
MOST_PAIRS_SHOWN = 200
TABLE_NOTE = (
    "Each run counts once, by its champion's mean {0}; one that has no finite {0} is left out. "
    "The interval is Student's, of the mean. Holm p is the two-sided Mann-Whitney test against the first method, "
    "corrected for all pairs. A is Vargha and Delaney's effect size: the chance that a run of the first method "
    "does better than one of the other."
)


class Chapter(NamedTuple):
    """All that is worked out for a study, once, for the page and for an export."""

    study: Study
    findings: Findings
    method_scores: Strips
    method_curves: list[Curves]
    champion_scores: Strips
    run_curves: list[Curves]

    @classmethod
    def of(cls, study: Study) -> Chapter:
        return cls(
            study,
            findings(study),
            figures.method_scores(study),
            figures.method_curves(study) if len(study.runs) > 1 else [],
            figures.champion_scores(study.leader),
            figures.run_curves(study.leader),
        )


def page(chapters: Sequence[Chapter], clips: Sequence[Clip]) -> str:
    runs = [run for chapter in chapters for run in chapter.study.runs]
    title = f"{runs[0].name}: {runs[0].title}" if len(runs) == 1 else f"{len(runs):,} runs compared"
    text = joined(
        Html(OPENING),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("title", printable(title)),
        tag("style", Html((files("farm.report") / "style.css").read_text(encoding="utf-8"))),
        tag(
            "body",
            _contents(chapters),
            *map(_chapter, chapters, clips, strict=True),
            tag("footer", f"Written by gp-farm on {datetime.now().astimezone():%Y-%m-%d at %H:%M %Z}."),
        ),
        Html("</html>\n"),
    )
    return text.encode(errors="backslashreplace").decode()  # a path need not be UTF-8


def _contents(chapters: Sequence[Chapter]) -> Html:
    if len(chapters) == 1:
        return Html()
    titles = "; ".join(printable(chapter.study.leader.title) for chapter in chapters)
    return tag("p.caveat", f"Scores on different problems or machines are not compared. In turn: {titles}.")


def _chapter(chapter: Chapter, clip: Clip) -> Html:
    study, run = chapter.study, chapter.study.leader
    about = printable(f"{run.name} · seed {run.settings.seed} · {run.state}")
    if len(study.runs) == 1:
        opening, hosts = _heading(printable(run.title), about), _hosts([run])
    else:
        leading = _heading("The leading run", f"{about} · it has the best validation score")
        opening, hosts = joined(_comparison(chapter), Html("</article><article>"), leading), Html()
    return tag(
        "article", opening, run_sections(run, chapter.champion_scores, chapter.run_curves, clip, hosts)
    )


def _heading(title: str, subtitle: str) -> Html:
    return joined(tag("h1", re.sub("^the ", "The ", title)), tag("p.subtitle", subtitle))


def _comparison(chapter: Chapter) -> Html:
    study, (methods, pairs, verdict) = chapter.study, chapter.findings
    about = f"{counted(len(study.runs), 'run')} of {counted(len(study.groups), 'method')}"
    if unfinished := sum(not run.is_finished for run in study.runs):
        about += f", {unfinished:,} unfinished"
    note = (
        "A line is the mean of a method's runs, with its 95% interval. A finished run keeps its last value."
    )
    if len(study.groups) > len(COLOURS):
        note += f" The best {len(COLOURS)} methods are drawn; --export has the figures of all."
    shown = pairs.rows[:MOST_PAIRS_SHOWN]
    which = "Every pair" if len(shown) == len(pairs.rows) else f"The first {len(shown)} pairs"
    return joined(
        _heading(printable(study.leader.title), about + " · lower is better" * study.leader.minimise),
        tag("p.verdict", printable(verdict)),
        strips_figure(chapter.method_scores),
        table(methods.heading, methods.rows),
        tag("p.note", TABLE_NOTE.format(study.leader.score_name)),
        folded(f"{which} of methods", table(pairs.heading, shown)) if len(shown) > 1 else Html(),
        tag("h2", "Evolution, by method"),
        tag("p.note", note),
        tag("div.figures", *map(curves_figure, chapter.method_curves)),
        _hosts(study.runs),
        _runs(study),
    )


def _runs(study: Study) -> Html:
    rows = [
        (
            *(group.name, str(run.settings.seed), run.state, run.generations),
            run.test_mean if run.is_finished else None,
            tag("code", repeating_command(run)),
        )
        for group in study.groups
        for run in group.runs
    ]
    heading = ("method", "seed", "state", "generations", study.leader.score_name, "to repeat it")
    return folded("Every run, and the command that repeats it", table(heading, rows))


def _hosts(runs: Sequence[StoredRun]) -> Html:
    folders = [run.path for run in runs]
    note = "Games include test games and any that were played again after a stop."
    note += " The figures are those of the whole sweep, whose runs shared the farm." * bool(
        sweeps_of(folders)
    )
    return hosts_section(stats_of_runs(folders), note)
