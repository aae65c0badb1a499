"""Runs as their directories hold them, and which of them belong together."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from farm.storage.directory import SWEEP, RunDirectory
from farm.storage.ledger import Ledger
from farm.storage.record import RECORD
from farm.terminal import notify
from gp.authoring.shipped import SHIPPED
from gp.errors import UserError
from gp.problem import Published
from gp.support.fingerprint import digest
from gp.support.options import key_of

type Column = np.ndarray

COLUMNS = (
    *("generation", "best", "mean", "validation"),
    *("mean_size", "effective_size", "variety", "games", "frames", "seconds"),
)
SHORT_HASH = 6


class StoredRun:
    """A run, read once, so that one in progress holds still."""

    def __init__(self, path: Path) -> None:
        self.path, self.directory = path, RunDirectory(path)
        self.record = self.directory.record()
        self.settings, self.title, self.minimise = (
            self.record.settings,
            self.record.title,
            self.record.minimise,
        )
        self.name = path.resolve().name
        self.columns = {name: np.empty(0) for name in COLUMNS} | columns_of(self.directory.generations)
        self.generations = len(self.columns["generation"])
        if any(len(column) != self.generations for column in self.columns.values()):
            raise UserError(f"{self.directory.generations.path} is damaged: it lacks a column")
        self.test_scores = np.array(self.record.test.scores if self.record.test else [], float)

    @property
    def is_finished(self) -> bool:
        return self.record.test is not None

    @property
    def state(self) -> str:
        return "finished" if self.is_finished else "in progress" if self.directory.holder() else "stopped"

    @property
    def test_mean(self) -> float:
        return float(self.test_scores.mean()) if len(self.test_scores) else math.nan

    @cached_property
    def champion_scores(self) -> Column:
        """The champion's validation score after each generation."""
        return (np.fmin if self.minimise else np.fmax).accumulate(finite(self.columns["validation"]))

    def merit(self, score: float) -> float:
        return -math.inf if not math.isfinite(score) else -score if self.minimise else score

    @property
    def score_name(self) -> str:
        return self.record.test.score.name if self.record.test else "test score"

    @cached_property
    def published(self) -> Published | None:
        found = (plugin.published(self.record.problem_settings) for plugin in SHIPPED.values())
        return next(filter(None, found), None)

    @cached_property
    def method(self) -> dict[str, Any]:
        """Everything but the seed that decides the results."""
        record = self.record
        seeded = digest(str(text).encode() for text in record.seed_programs)[:SHORT_HASH]
        return {
            "problem": record.problem,
            **{name: value for name, value in record.all_settings.items() if name != "seed"},
            "time_limit": record.time_limit,
            "seed_programs": seeded if record.seed_programs else [],
        }


class Group(NamedTuple):
    name: str
    runs: list[StoredRun]

    @property
    def scores(self) -> list[float]:
        """One for each run that has finished with a finite test score."""
        return [run.test_mean for run in self.runs if math.isfinite(run.test_mean)]


@dataclass(frozen=True)
class Study:
    """Groups whose scores mean the same, since they are of one problem on one machine. The best comes first."""

    groups: list[Group]

    @property
    def runs(self) -> list[StoredRun]:
        return [run for group in self.groups for run in group.runs]

    @cached_property
    def leader(self) -> StoredRun:
        """Picked by validation score, so that its test score is still one that nothing was selected on."""
        return max(
            self.runs, key=lambda run: run.merit(run.champion_scores[-1] if run.generations else math.nan)
        )


def finite(values: Column) -> Column:
    return np.where(np.isfinite(values), values, np.nan)


def columns_of(ledger: Ledger) -> dict[str, Column]:
    rows = ledger.rows()
    table = np.array([list(row.values()) for row in rows])
    return dict(zip(rows[0], table.T, strict=True)) if rows else {}


def find_runs(folders: Iterable[Path]) -> list[StoredRun]:
    """Each folder is a run, a sweep, or a folder of these."""
    found = {path.resolve(): path for folder in folders for path in _runs_in(folder)}
    return list(map(StoredRun, found.values()))


def _runs_in(folder: Path) -> list[Path]:
    if (folder / RECORD).exists():
        return [folder]
    if not folder.is_dir():
        raise UserError(f"there is no folder {folder}; name a run directory or a sweep's folder")
    parents = [folder, *(path.parent for path in folder.glob(f"*/{SWEEP}"))]
    if runs := sorted(path.parent for parent in parents for path in parent.glob(f"*/{RECORD}")):
        return runs
    raise UserError(f"{folder} holds no run: there is no {RECORD} in it or in its folders")


def studies_of(runs: Sequence[StoredRun]) -> list[Study]:
    by_problem = defaultdict(list)
    for run in runs:
        by_problem[run.title, run.record.problem, run.minimise].append(run)
    return [Study(sorted(_groups_of(each), key=_standing, reverse=True)) for each in by_problem.values()]


def _standing(group: Group) -> float:
    return group.runs[0].merit(sum(group.scores) / len(group.scores) if group.scores else math.nan)


def _groups_of(runs: Sequence[StoredRun]) -> list[Group]:
    by_method: defaultdict[str, dict[int, StoredRun]] = defaultdict(dict)
    for run in sorted(runs, key=lambda run: (run.settings.seed, not run.is_finished)):
        key = json.dumps([run.method, run.record.fingerprint], sort_keys=True)
        if (first := by_method[key].setdefault(run.settings.seed, run)) is not run:
            notify(f"{run.path} has the settings and seed of {first.path}, so it is not counted again")
    members = [list(each.values()) for each in by_method.values()]
    return list(map(Group, _names([each[0] for each in members]), members, strict=True))


def _names(samples: Sequence[StoredRun]) -> list[str]:
    """Name each method by the settings that tell them apart, and failing that by its version too."""
    keys = dict.fromkeys(key for run in samples for key in run.method)
    varied = [key for key in keys if len({repr(run.method.get(key)) for run in samples}) > 1]
    names = [[f"{key_of(key)}={spelled(run.method.get(key))}" for key in varied] for run in samples]
    if len(set(map(tuple, names))) < len(names):
        for name, run in zip(names, samples, strict=True):
            name.append(f"fingerprint={run.record.fingerprint[:SHORT_HASH]}")
    return [", ".join(name) or "all runs" for name in names]


def spelled(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key_of(name)} {spelled(each)}" for name, each in value.items()) or "none"
    if isinstance(value, list | tuple):
        return " ".join(map(spelled, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else "none" if value in (None, "") else str(value)
