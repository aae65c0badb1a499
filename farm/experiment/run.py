"""One run, from its settings to its champion."""

import math
import platform
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from farm.experiment.connection import Connection, notify_once
from farm.experiment.pace import Pace, first_overrun, games_a_second, last_overrun
from farm.experiment.progress import Progress
from farm.experiment.settings import UNTIL_THE_TIME_LIMIT, problem_ref
from farm.network import Outvoted
from farm.options import FarmOptions
from farm.storage.directory import RunDirectory
from farm.storage.programs import DATA_COPY, PROBLEM_COPY, problem_copy
from farm.storage.record import RECORD, EarlierVersion, FinalTest, RunRecord
from farm.terminal import notify
from gp import sexp
from gp.analysis.scoring import Score, score
from gp.authoring.catalog import ProblemRef, ProblemSpec
from gp.authoring.problem_file import ProblemFile
from gp.authoring.shipped import ASSETS
from gp.errors import UserError
from gp.evolution.failures import account_of
from gp.evolution.loop import Evolution, State
from gp.evolution.settings import Settings
from gp.problem import FAILURES, Problem
from gp.trees.tree import Tree

NO_SCORES = "No program of the first generation has a finite score. Unless that changes, the run will fail."
RECORDED_VERSIONS = ("gp-farm", "numba", "numpy")


def recorded_problem(directory: RunDirectory, flags: Mapping[str, Any] = {}) -> ProblemRef:
    """Return a run's problem. A user's own is the run's copy, so later edits to the original do not reach it.

    `flags` may say where its assets have moved to.
    """
    record = directory.record()
    assets = record.assets | {name: flags[name] for name in ASSETS if flags.get(name)}
    copies = problem_copy(directory.path, record.problem)
    return problem_ref({**record.problem_settings, "problem": record.problem, **assets, **copies})


@dataclass(frozen=True)
class Run:
    directory: RunDirectory
    ref: ProblemRef
    problem: Problem
    settings: Settings
    time_limit: float

    @classmethod
    def reopen(cls, directory: RunDirectory, ref: ProblemRef, length: Mapping[str, Any]) -> Run:
        """Return a recorded run. `length` may hold a new `generations` or `time_limit`, which replace both."""
        record = directory.record()
        settings, time_limit = record.settings, record.time_limit
        if length:
            settings = replace(settings, generations=length.get("generations", UNTIL_THE_TIME_LIMIT))
            time_limit = length.get("time_limit", 0.0)
        return cls(directory, ref, ref.load(), settings, time_limit)

    @cached_property
    def evolution(self) -> Evolution:
        return Evolution(self.problem, self.settings)

    def begin(
        self, seed_programs: list[Tree], farm: FarmOptions, report: bool, twin: Path | None = None
    ) -> None:
        """`twin` is a run whose copy of the data this one may share."""
        catalog, spec = self.ref.catalog, self.ref.spec
        record = RunRecord(
            problem=spec.name,
            problem_settings=dict(spec.options),
            settings=self.settings,
            time_limit=self.time_limit,
            seed_programs=list(map(sexp.write, seed_programs)),
            title=self.problem.title,
            minimise=self.problem.minimise,
            has_replay=self.problem.replay is not None,
            assets={name: str(path) for name, path in catalog.assets.items()},
            changed_settings=self._changed_settings(),
            report=report,
            farm=farm,
            fingerprint=catalog.fingerprint(spec),
            versions={
                "python": platform.python_version(),
                **{name: version(name) for name in RECORDED_VERSIONS},
            },
        )
        own = ProblemFile(catalog.files[spec.name]).files() if spec.name in catalog.files else {}
        copies = {f"{PROBLEM_COPY}/{name}": path for name, path in own.items()}
        data = {f"{DATA_COPY}/{catalog.data.name}": catalog.data} if catalog.data else {}
        self.directory.begin(record, copies | data, {name: twin / name for name in data} if twin else {})

    def _changed_settings(self) -> list[str]:
        """Name the settings that are not the problem's defaults, which a command must give to repeat the run."""
        own = self.ref.catalog.options(self.ref.spec.name).of(self.ref.spec.options).changed()
        usual = {**vars(Settings()), **self.problem.defaults}
        chosen = dict(vars(self.settings))
        del chosen["generations"]  # which a resume may change, and the command always gives
        return [*own, *(name for name, value in chosen.items() if value != usual[name])]

    def require_same_or_unused(self, seed_programs: list[Tree]) -> None:
        """The directory may hold this very run, or the same with another length."""
        if not (self.directory.path / RECORD).exists():
            return self.directory.require_unused()
        record = self.directory.record()
        is_same = (
            ProblemSpec(record.problem, record.problem_settings) == self.ref.spec
            and replace(record.settings, generations=self.settings.generations) == self.settings
            and record.time_limit == self.time_limit
            and record.seed_programs == list(map(sexp.write, seed_programs))
        )
        name, earlier = self.ref.spec.name, recorded_problem(self.directory).catalog
        if not is_same or self.ref.catalog.own_fingerprint(name) != earlier.own_fingerprint(name):
            raise UserError(
                f"{self.directory.path} holds a run with other settings or files; choose another --out"
            )

    def is_finished(self) -> bool:
        if not (self.directory.path / RECORD).exists():
            return False
        record = self.directory.record()
        return record.test is not None and record.settings.generations == self.settings.generations

    def recover(self) -> State:
        """Return the state of the last checkpoint, and cut the other files back to it."""
        record, language = self.directory.record(), self.problem.language
        state = self.directory.last_state(language, notify)
        if state is None:
            state = self.evolution.first_state([sexp.read(text, language) for text in record.seed_programs])
        if state.generation > self.settings.generations:
            raise UserError(
                f"the run has {state.generation} generations already; --generations is the number in all"
            )
        self.directory.amend(settings=self.settings, time_limit=self.time_limit, test=None)
        self.directory.cut_back(state, self.ref.spec)
        return state

    def play(self, state: State, connection: Connection, shown: bool = True) -> tuple[State, Score]:
        """Evolve from `state` and test the champion, anew if hosts that took part are outvoted."""
        record = self.directory.record()
        while True:
            try:
                last = self.evolve(state, connection, shown)
                return last, self.test(last, connection)
            except Outvoted as error:
                notify(
                    f"Most hosts play unlike {error.hosts}, so the run goes back to generation {state.generation + 1}."
                )
                self.directory.roll_back(record, state, self.ref.spec)

    def evolve(self, state: State, connection: Connection, shown: bool = True) -> State:
        """Play and commit generations until the last, until the target is reached, or until time is up."""
        connection.warm_up(self.problem, state.population[0], self.settings.forgives, self.settings.training)
        state = self._under_this_version(state, connection)
        if self.time_limit and not state.generation:
            self._foresee_first_generation(state.population, connection)
        pace = Pace(
            [row["seconds"] for row in self.directory.rows()], self.settings.generations, self.time_limit
        )
        progress = Progress(pace, lambda: connection.farm.trials_done)
        with progress.shown() if shown else nullcontext():
            while pace.has_room() and not self.evolution.has_reached_target(state):
                champion = state.champion
                state, generation = self.evolution.advance(state, connection.evaluate)
                self.directory.commit(state, generation, pace.lap(), self.ref.spec, self.problem.language)
                if shown:
                    progress.update(
                        generation, state.champion is not champion and math.isfinite(generation.validation)
                    )
                if generation.number == 1 and math.isnan(generation.mean):
                    notify_once(NO_SCORES)
                if generation.number == 1 and self.time_limit and state.champion:
                    self._foresee_test(state.champion.tree, connection)
        return state

    def _foresee_first_generation(self, population: list[Tree], connection: Connection) -> None:
        settings = self.settings
        games = len(set(population)) * settings.games + settings.validation_games
        if settings.is_tuned:
            games += settings.tuning_rounds * settings.tuning_samples * settings.tuning_games
        seconds = games / self._rate(population, settings.training, connection)
        if warning := first_overrun(self.time_limit, seconds):
            notify_once(warning)

    def _foresee_test(self, champion: Tree, connection: Connection) -> None:
        """Only a champion tells how long a test game takes: a random tree may lose at once."""
        seconds = self.settings.test_games / self._rate([champion], {}, connection)
        if warning := last_overrun(self.time_limit, seconds):
            notify_once(warning)

    def _rate(self, trees: list[Tree], training: Mapping[str, Any], connection: Connection) -> float:
        turns, forgive = cycle(trees), self.settings.forgives
        return games_a_second(
            lambda games: connection.try_out(self.problem, islice(turns, games), forgive, training),
            max(1, connection.farm.workers),
        )

    def _under_this_version(self, state: State, connection: Connection) -> State:
        record, fingerprint = self.directory.record(), self.ref.catalog.fingerprint(self.ref.spec)
        if record.fingerprint != fingerprint:
            notify(
                f"This version differs from the one that played up to generation {state.generation}, "
                "so scores may differ too. The champion plays its validation games again."
            )
            state = self.evolution.validate_again(state, connection.evaluate)
            self.directory.write_checkpoint(state)
            earlier = [*record.earlier_fingerprints, EarlierVersion(record.fingerprint, state.generation)]
            self.directory.amend(fingerprint=fingerprint, earlier_fingerprints=earlier)
        return state

    def account_of_failures(self) -> str:
        rows = self.directory.rows()
        return account_of(
            {name: sum(row.get(name, 0) for row in rows) for name in FAILURES},
            sum(row["games"] for row in rows),
        )

    def test(self, state: State, connection: Connection) -> Score:
        """Score the champion on test seeds, and record it."""
        assert state.champion is not None
        result = score(
            state.champion.tree,
            self.problem,
            self.settings.seed,
            self.settings.test_games,
            connection.evaluate,
            self.settings.forgives,
        )
        self.directory.amend(test=FinalTest(state.generation, [*result.scores], result.counters))
        return result
