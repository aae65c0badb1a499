"""The report that every run and sweep ends with."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from farm.storage.directory import REPORT
from farm.terminal import notify
from gp.problem import Problem


def close_with_report(folder: Path, played: Mapping[Path, Problem]) -> None:
    """The results are saved and shown by now, and nothing that goes wrong here may make a failure of them."""
    try:
        if any(problem.replay for problem in played.values()):
            notify("Writing the report and its replay.")  # the first replay of a version takes some seconds
        from farm.report.writing import chapters_of, write_page

        write_page(chapters_of([folder]), folder / REPORT, played)
    except Exception as error:
        command = shlex.join(["farm-coordinator", "report", str(folder)])
        notify(f"The results are saved, but the report is not: {error}\nTo try again: {command}")
    else:
        print(f"The report is in {folder / REPORT}")
