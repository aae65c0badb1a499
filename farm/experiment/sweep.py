"""An experiment with lists of values: every combination is a run, and they share one farm."""

import json
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote

from farm.experiment.connection import Connection, open_farm
from farm.experiment.host_recorder import recording_hosts
from farm.experiment.run import Run
from farm.experiment.settings import DEFINITIONS, Values, group_of, problem_ref, settings_of
from farm.files import read_text, replace_text
from farm.network import Farm, Outvoted
from farm.network.dask import DaskFarm
from farm.options import FarmOptions, RunOptions
from farm.storage.directory import HOSTS, REPORT, SWEEP, RunDirectory
from farm.storage.programs import open_program
from farm.storage.record import FORMAT, RECORD, later_format
from farm.terminal import notify
from gp.authoring.catalog import Catalog
from gp.authoring.shipped import ASSETS
from gp.errors import UserError
from gp.evolution.generate import Grower
from gp.evolution.prerequisites import require_effect
from gp.evolution.training import require_playable
from gp.support.options import is_list, key_of
from gp.trees.tree import Tree

MAX_RUNS = 10_000
RUNS_AT_ONCE = 8  # enough that some have trials out while others breed or finish a round
SHARED = ("out", "report", "data", *ASSETS, *FarmOptions.names())


def axes_of(values: Values) -> dict[str, list[Any]]:
    """Return the settings that have several values. One that is a list itself needs a list of lists."""
    lists = {name: value for name, value in values.items() if isinstance(value, list)}
    axes = {
        name: value
        for name, value in lists.items()
        if not is_list(DEFINITIONS[name]) or any(isinstance(item, list) for item in value)
    }
    for name, choices in axes.items():
        if name in SHARED:
            raise UserError(f"{key_of(name)} is the same for every run of a sweep, so cannot be a list")
        if not choices or len(set(map(repr, choices))) < len(choices):
            raise UserError(f"{key_of(name)} must list one value or more, each once")
    if prod(map(len, axes.values())) > MAX_RUNS:
        raise UserError(f"the sweep has more than the limit of {MAX_RUNS:,} runs")
    return axes


def _combinations(values: Values) -> Iterator[tuple[str, dict[str, Any]]]:
    axes = axes_of(values)
    for combination in product(*axes.values()):
        chosen = dict(zip(axes, combination, strict=True))
        yield (
            ",".join(f"{key_of(name)}={_label(value)}" for name, value in chosen.items()),
            {**values, **chosen},
        )


def _label(value: Any) -> str:
    if isinstance(value, dict):
        return "+".join(f"{_label(key)}-{_label(each)}" for key, each in value.items()) or "none"
    if isinstance(value, list):
        return "+".join(map(_label, value)) or "none"
    return quote(Path(value).name or value if isinstance(value, str) else str(value).lower(), safe="")


def _saved(directory: RunDirectory) -> dict[str, Any]:
    saved = {"format": 1} | json.loads(read_text(directory.path / SWEEP))
    if saved["format"] > FORMAT:
        raise later_format(directory.path, saved["format"])
    return saved


class Sweep:
    def __init__(self, directory: RunDirectory, values: Values) -> None:
        """Check every combination, and write nothing yet."""
        self.directory, self.values = directory, values
        self.runs: list[tuple[Run, list[Tree]]] = []
        self._beginning = threading.Lock()  # so that only the first run copies the data
        self._format = _saved(directory)["format"] if (directory.path / SWEEP).exists() else FORMAT
        problems: dict[str, Any] = {}
        for name, chosen in _combinations(values):
            options, ref = group_of(RunOptions, chosen), problem_ref(chosen, former=self._format == 1)
            key = repr((options.problem, ref.spec))
            problem = problems[key] = problems.get(key) or ref.load()
            run = Run(
                RunDirectory(directory.path / name),
                ref,
                problem,
                settings_of(chosen, problem),
                options.time_limit,
            )
            given = [open_program(each).tree(problem.language) for each in options.seed_programs]
            Grower(problem.language, run.settings, Random())  # which checks the settings against the language
            require_playable(run.settings.training, problem)
            self.runs.append((run, given))
        if len({run.directory.path for run, _ in self.runs}) < len(self.runs):
            raise UserError("two values in the sweep are files of one name; rename one")
        for run, given in self.runs:
            run.require_same_or_unused(given)

    def require_effect(self, flags: Collection[str]) -> None:
        """Refuse what no run would use."""
        runs = [run for run, _ in self.runs]
        runs[0].ref.catalog.require_data_used(runs[0].ref.spec.name)
        require_effect(self.values, [run.settings for run in runs], runs[0].problem.defaults, flags)

    @classmethod
    def reopen(cls, directory: RunDirectory, flags: Values) -> Sweep:
        values = {name: value for name, value in _saved(directory).items() if name != "format"}
        return cls(directory, {**values, **flags})

    def save(self) -> None:
        if (self.directory.path / RECORD).exists():
            raise UserError(f"{self.directory.path} already holds a run; choose another --out")
        taken = [path for name in (HOSTS, REPORT) if (path := self.directory.path / name).exists()]
        if taken and not (self.directory.path / SWEEP).exists():
            raise UserError(f"a sweep would overwrite {taken[0]}; choose another --out")
        replace_text(
            self.directory.path / SWEEP, json.dumps({"format": self._format, **self.values}, indent=2) + "\n"
        )

    @property
    def wants_report(self) -> bool:
        return self.values.get("report", RunOptions.report)

    def unfinished(self) -> list[tuple[Run, list[Tree]]]:
        return [(run, given) for run, given in self.runs if not run.is_finished()]

    def play(self, waiting: list[tuple[Run, list[Tree]]], on_finish: Callable[[int, Run], None]) -> None:
        """Play runs side by side. `on_finish` is told how many have ended, and the last of them."""
        options, first = group_of(FarmOptions, self.values), waiting[0][0].ref.catalog
        files = [path for run, _ in waiting for path in run.ref.catalog.files.values()]
        catalog, threads = Catalog(files, first.data, first.assets), ThreadPoolExecutor(RUNS_AT_ONCE)
        # The farm closes before the threads, which frees them.
        with threads, open_farm(catalog, options) as farm, recording_hosts(self.directory.path, farm):
            try:
                while waiting:
                    playing = {threads.submit(self._play_one, *each, farm): each for each in waiting}
                    for number, done in enumerate(as_completed(playing), 1):
                        done.result()
                        on_finish(number, playing[done][0])
                    waiting = [
                        each for done, each in playing.items() if _undo_if_outvoted(*each, done.result())
                    ]
            finally:
                threads.shutdown(wait=False, cancel_futures=True)

    def _play_one(self, run: Run, given: list[Tree], farm: Farm | DaskFarm) -> Connection:
        with run.directory.locked():
            with self._beginning:
                if not (run.directory.path / RECORD).exists():
                    begun = (
                        each.directory.path
                        for each, _ in self.runs
                        if (each.directory.path / RECORD).exists()
                    )
                    run.begin(given, group_of(FarmOptions, self.values), self.wants_report, next(begun, None))
            connection = Connection(farm, farm.evaluator(run.ref.spec))
            run.play(run.recover(), connection, shown=False)
        return connection


def _undo_if_outvoted(run: Run, given: list[Tree], connection: Connection) -> bool:
    """A run may have finished before the majority was heard."""
    try:
        connection.evaluate([])
    except Outvoted as error:
        notify(f"Most hosts play unlike {error.hosts}, so {run.directory.path.name} is played again.")
        record = replace(run.directory.record(), test=None)
        run.directory.roll_back(record, run.evolution.first_state(given), run.ref.spec)
        return True
    return False
