"""The part of a page that tells of one run."""

import base64
import math
from collections import Counter
from datetime import timedelta

import numpy as np

from farm.network.errors import Trouble
from farm.report.figures import Curves, Strips
from farm.report.markup import Html, folded, joined, table, tag
from farm.report.methods import Cell
from farm.report.page_charts import curves_figure, strips_figure
from farm.report.repeat import repeating_command
from farm.report.replay import Clip
from farm.report.runs import StoredRun, spelled
from farm.report.tree_picture import Box, boxes_of, tree_picture
from farm.storage.host_stats import StatsByHost, stats_of_runs
from farm.storage.programs import BEST, open_program
from farm.terminal import figure
from gp.analysis.scoring import REPEAT_NOTE
from gp.evolution.failures import account_of
from gp.problem import FAILURES
from gp.support.options import key_of
from gp.support.text import printable

DOUBTS = {
    Trouble.UNLIKE: "Hosts gave unlike results for the same game, so the same seed may not give the same run.",
    Trouble.UNREPEATABLE: "One game gave two results on one host, so the same seed will not give the same run.",
}


def run_sections(run: StoredRun, scores: Strips, curves: list[Curves], clip: Clip, hosts: Html) -> Html:
    """The first screen has the score, the game and the curve of fitness."""
    if not run.generations:
        return joined(tag("p.verdict", "No generation is complete yet."), hosts, _repeating(run))
    program = open_program(str(run.path)) if (run.path / BEST).exists() else None
    boxes = boxes_of(program.nested()) if program else []
    facts, (fitness, *others) = _facts(run, scores, len(boxes)), map(curves_figure, curves)
    left, right = ((facts, fitness), _replay(clip)) if clip.gif else ((facts, _replay(clip)), fitness)
    return joined(
        tag("div.opening", tag("div", *left), right),
        tag("h2", "Evolution"),
        tag("div.figures", *others),
        _scores(run, scores),
        _champion(program.text if program else "", boxes, curves[-1]),
        hosts,
        _repeating(run),
    )


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'s' * (count != 1)}"


def duration(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds))) if 60 <= seconds < 1e12 else f"{seconds:.1f} s"


def _facts(run: StoredRun, scores: Strips, nodes: int) -> Html:
    def fact(name: str, value: str, note: str = "", kind: str = "div") -> Html:
        return tag(kind, tag("dt", name), tag("dd.value", value), tag("dd.note", note))

    columns, planned = run.columns, run.settings.generations
    is_short = run.generations < planned and not run.record.time_limit
    generations = f"{run.generations:,}" + f" of {planned:,}" * is_short
    origin = run.directory.champion_generation()
    games, frames, seconds = (columns[name].sum() for name in ("games", "frames", "seconds"))
    return tag(
        "dl.facts",
        fact(*_headline(run, scores), kind="div.headline"),
        fact("Generations", generations, f"population {run.settings.population:,}"),
        fact("Games played", f"{games:,.0f}", f"{frames:,.0f} frames" * bool(frames)),
        fact("Time", duration(seconds), f"{games / seconds:,.0f} games/s" if seconds else ""),
        fact("Champion", counted(nodes, "node"), f"generation {origin}" if origin else ""),
    )


def _headline(run: StoredRun, scores: Strips) -> tuple[str, str, str]:
    where = f"for {printable(run.title)}" + " (lower is better)" * run.minimise
    if not run.is_finished:
        note = "The champion was picked by this score, which flatters it. Its test score comes when the run ends."
        return f"Validation score so far, {where}", figure(run.champion_scores[-1]), note
    if run.record.test and run.record.test.score.is_repeat:
        return f"Training score {where}", figure(run.test_mean), REPEAT_NOTE
    note = f"The mean of {counted(len(run.test_scores), 'game')} that nothing was selected on."
    if len(run.test_scores) > 1 and len(set(run.test_scores)) == 1:
        note += " Each gave this same score."
    elif interval := scores.strips[0].interval:
        note += " Its 95% interval is {} to {}.".format(*map(figure, interval))
        note += f" Games ranged from {figure(run.test_scores.min())} to {figure(run.test_scores.max())}."
    if faulty := np.count_nonzero(~np.isfinite(run.test_scores)):
        note += f" {faulty:,} of them gave no finite score."
    if run.record.test and (stopped := run.record.test.counters.get("stopped")):
        note += f" A budget ended {stopped} of them."
    return f"Test score {where}", figure(run.test_mean), note


def _replay(clip: Clip) -> Html:
    if not clip.caption:
        return Html()
    source = f"data:image/gif;base64,{base64.b64encode(clip.gif).decode()}"
    picture = tag("img", src=source, alt="The champion at play") if clip.gif else Html()
    return tag("figure.replay", tag("figcaption", "Replay"), picture, tag("p.note", clip.caption))


def _scores(run: StoredRun, scores: Strips) -> Html:
    published, picture = run.published, strips_figure(scores)
    if published is None:
        return joined(tag("h2", f"The champion's {run.score_name}s"), picture) if picture else Html()
    rows: list[tuple[Cell, ...]] = [*published.scores]
    if math.isfinite(run.test_mean):
        name = tag("b", f"This champion, {counted(len(run.test_scores), 'game')}")
        rows.insert(0, (name, published.machine, run.test_mean, run.test_scores.max(), "this run"))
    listed = table(("player", "machine", "mean", "best game", "source"), rows)
    return joined(tag("h2", "Beside published scores"), tag("p.caveat", published.caveat), picture, listed)


def _champion(program: str, boxes: list[Box], use: Curves) -> Html:
    counts = Counter(box.label for box in boxes)
    rows = [(line.name, line.y[0], line.y[-1], counts.get(line.name)) for line in use.lines]
    heading = ("primitive", "% of nodes at first", "% of nodes at last", "in the champion")
    return joined(
        tag("h2", "The champion"),
        tag("pre.program", program.strip()),
        tag("div.scroll", tree_picture(boxes)),
        folded("Every primitive's use", table(heading, rows)),
    )


def hosts_section(tallies: StatsByHost, note: str) -> Html:
    total = max(1, sum(each.trials for each in tallies.values()))
    rows = [
        (
            name,
            joined(tag("meter", value=each.trials / total), f"{each.trials / total:.1%}"),
            each.trials,
            each.seconds,
            ", ".join(f"{kind} ({counted(count, 'time')})" for kind, count in each.troubles.most_common())
            or "nothing",
        )
        for name, each in sorted(tallies.items(), key=lambda item: -item[1].trials)
    ]
    heading = ("host", "share of the games", "games", "worker seconds", "what went wrong")
    listed = table(heading, rows) if rows else tag("p", "No host's work is recorded.")
    warnings = [tag("p.verdict", doubt) for doubt in _doubts(tallies)]
    return joined(tag("h2", "Hosts"), *warnings, listed, tag("p.note", note))


def _doubts(tallies: StatsByHost) -> list[str]:
    return [
        text for trouble, text in DOUBTS.items() if any(each.troubles[trouble] for each in tallies.values())
    ]


def _repeating(run: StoredRun) -> Html:
    record = run.record
    versions = ", ".join(f"{name} {number}" for name, number in record.versions.items())
    outlook = " ".join(_doubts(stats_of_runs([run.path]))) or "Any hosts should give the same results."
    note = f"Played with {versions} (fingerprint {record.fingerprint}). {outlook}"
    if record.time_limit:
        note += " The run had a time limit, so the command names the generation that it reached."
    failures = {name: run.columns[name].sum() for name in FAILURES if name in run.columns}
    note += f" {account_of(failures, float(run.columns['games'].sum()))}".rstrip()
    if record.earlier_fingerprints:
        note += " But this run was resumed under another version, so a repeat may differ from it."
    rows = [(key_of(name), spelled(value)) for name, value in record.all_settings.items()]
    return joined(
        tag("h2", "To repeat this run"),
        tag("pre.command", repeating_command(run)),
        tag("p.note", note),
        folded("Every setting", table(("setting", "value"), rows)),
    )
