"""From folders of runs to a report on disk."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from farm.files import replace_text
from farm.report.page import OPENING, Chapter, page
from farm.report.replay import Clip, clip_of
from farm.report.runs import find_runs, studies_of
from farm.storage.directory import REPORT, SWEEP
from farm.storage.record import RECORD
from gp.errors import UserError
from gp.problem import Problem

COMPARISON = "report-comparison.html"
MOST_CLIPS = 4


def usual_place(folders: Sequence[Path]) -> Path:
    """One folder holds its own report. That of several goes here, but never over a run's or a sweep's own."""
    if len({folder.resolve() for folder in folders}) == 1:
        return folders[0] / REPORT
    return Path(COMPARISON if Path(RECORD).exists() or Path(SWEEP).exists() else REPORT)


def chapters_of(folders: Sequence[Path]) -> list[Chapter]:
    return list(map(Chapter.of, studies_of(find_runs(folders))))


def write_page(chapters: Sequence[Chapter], path: Path, played: Mapping[Path, Problem]) -> None:
    """`played` has the problems of the runs that have just ended, by their folders."""
    _require_ours(path)
    leaders = [chapter.study.leader for chapter in chapters[:MOST_CLIPS]]
    clips = [clip_of(run, played.get(run.path)) for run in leaders]
    clips += [Clip(caption="A report on this run alone has a replay.")] * (len(chapters) - len(clips))
    text = page(chapters, clips)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_text(path, text)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}; report --out names another place") from None


def _require_ours(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(OPENING)) == OPENING.encode():
                return
    if path.exists():
        raise UserError(f"{path} exists, and is not a report of gp-farm; report --out names another file")
