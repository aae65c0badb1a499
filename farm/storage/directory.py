"""A run on disk. The checkpoint is the one commit point: every other file is written before it."""

import fcntl
import math
import os
import socket
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import IO, Any

from farm.files import copy_synced, read_text, replace_text, sync, write_synced
from farm.storage import checkpoint
from farm.storage.ledger import Ledger, csv_text
from farm.storage.programs import BEST, DATA_COPY, PROBLEM_COPY, program_text
from farm.storage.record import RECORD, RunRecord, read_record, write_record
from gp import sexp
from gp.authoring.catalog import ProblemSpec
from gp.errors import UserError
from gp.evolution.loop import Champion, State
from gp.evolution.statistics import Census, Generation, Individual
from gp.problem import FAILURES
from gp.trees.language import Language

RUNS = Path("runs")

GENERATIONS = "generations.csv"
WINNERS = "winners"
CHECKPOINT = "checkpoint.json"
PREVIOUS_CHECKPOINT = "checkpoint-previous.json"
LOG = "coordinator.log"
LOCK = ".lock"
LOCK_TRIES, LOCK_PAUSE_SECONDS = 5, 0.05  # `status` holds the lock for a moment
STATISTICS = "statistics.csv"
POPULATIONS = "populations"
FRONT = "front.csv"
SWEEP = "sweep.json"
HOSTS = "hosts.json"
REPORT = "report.html"
SEED_PROGRAMS = "seed-programs"
BEGINNING = ".beginning"
COPIES = (PROBLEM_COPY, DATA_COPY, SEED_PROGRAMS)
OUR_NAMES = (
    GENERATIONS,
    STATISTICS,
    WINNERS,
    POPULATIONS,
    FRONT,
    CHECKPOINT,
    PREVIOUS_CHECKPOINT,
    BEST,
    SWEEP,
    HOSTS,
    REPORT,
)
USES = "uses "  # before a primitive's name in a heading, so that a spreadsheet takes "+" as text


class RunDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.generations, self.statistics = Ledger(path / GENERATIONS), Ledger(path / STATISTICS)

    @classmethod
    def fresh(cls, parent: Path = RUNS) -> RunDirectory:
        """Make a folder that no other run has, named by the time."""
        stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
        for number in count(1):
            path = parent / (stamp if number == 1 else f"{stamp}-{number}")
            try:
                path.mkdir(parents=True)
            except FileExistsError:
                continue
            break
        return cls(path)

    def require_unused(self) -> None:
        if (self.path / RECORD).exists():
            raise UserError(f"{self.path} already holds a run; choose another --out, or `resume` it")
        names = OUR_NAMES if (self.path / BEGINNING).exists() else (*OUR_NAMES, *COPIES)
        if taken := [name for name in names if (self.path / name).exists()]:
            raise UserError(f"a run would overwrite {self.path / taken[0]}; choose another --out")
        if self.path.exists() and not self.path.is_dir():
            raise UserError(f"{self.path} is a file, not a folder; choose another --out")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other coordinators out. The system drops the lock when its holder dies."""
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / LOCK).open("a") as lock:
            if not _takes(lock, fcntl.LOCK_EX, LOCK_TRIES):
                raise UserError(f"another coordinator is running in {self.path}: {self.holder()}")
            lock.truncate(0)
            print(f"process {os.getpid()} on {socket.gethostname()}", file=lock, flush=True)
            yield

    def holder(self) -> str:
        """Describe the coordinator that is running here, if one is."""
        with suppress(FileNotFoundError), (self.path / LOCK).open() as lock:
            return "" if _takes(lock, fcntl.LOCK_SH, tries=1) else lock.read().strip() or "starting"
        return ""

    def begin(self, record: RunRecord, copies: Mapping[str, Path], twins: Mapping[str, Path]) -> None:
        """`copies` are the user's files, by their place in the run. Those with `twins` share their space.

        The record comes first under another name, which marks all else as ours to replace, and is renamed last.
        """
        self.require_unused()
        write_record(self.path, record, BEGINNING)
        sources = {source.resolve() for source in copies.values()}
        for path in [path for folder in COPIES for path in (self.path / folder).rglob("*")]:
            if path.is_file() and path.resolve() not in sources:
                path.unlink()
        for name, source in copies.items():
            copy_synced(source, self.path / name, twins.get(name))
        for place, text in enumerate(record.seed_programs):
            self._keep(SEED_PROGRAMS, seed_program_name(place), f"{text}\n")
        (self.path / BEGINNING).replace(self.path / RECORD)

    def record(self) -> RunRecord:
        return read_record(self.path)

    def amend(self, **changes: Any) -> None:
        write_record(self.path, replace(self.record(), **changes))

    def rows(self) -> list[dict[str, float]]:
        return self.generations.rows()

    def population(self, generation: int) -> list[Individual]:
        path = self.path / POPULATIONS / f"{generation:04}.json"
        if not path.exists():
            raise UserError(
                f"{self.path} has kept no generation {generation}; the setting is keep-populations"
            )
        return checkpoint.decode_population(read_text(path, limited=False))

    def last_state(self, language: Language, tell: Callable[[str], None]) -> State | None:
        """Return the latest sound checkpoint, or None if the run never completed a generation."""
        for path in (self.path / CHECKPOINT, self.path / PREVIOUS_CHECKPOINT):
            try:
                return checkpoint.decode(path.read_text(encoding="utf-8"), language)
            except ValueError as error:
                tell(f"{path} is damaged, and is passed over: {error}")
            except FileNotFoundError:
                pass
        if len(self.rows()) > 1:
            raise UserError(f"{self.path} has no sound checkpoint, so it cannot be resumed")
        return None

    def champion_generation(self) -> int | None:
        """Return the generation that the champion won, if a sound checkpoint says."""
        with suppress(OSError, ValueError):
            return checkpoint.champion_generation((self.path / CHECKPOINT).read_text(encoding="utf-8"))
        return None

    def cut_back(self, state: State, spec: ProblemSpec) -> None:
        """Undo whatever was written after the checkpoint of `state`."""
        self.generations.cut_back(state.generation)
        self.statistics.cut_back(state.generation)
        for path in [*self.path.glob(f"{WINNERS}/*.sexp"), *self.path.glob(f"{POPULATIONS}/*.json")]:
            if path.stem.isdigit() and int(path.stem) > state.generation:
                path.unlink()
        if state.champion is not None:
            self._write_best(state.champion, spec)
        self._write_front(state)

    def roll_back(self, record: RunRecord, state: State, spec: ProblemSpec) -> None:
        """Go back to an earlier state, and leave nothing of the later ones."""
        write_record(self.path, record)
        self.write_checkpoint(state)
        for name in (PREVIOUS_CHECKPOINT, BEST, FRONT):
            (self.path / name).unlink(missing_ok=True)
        self.cut_back(state, spec)

    def commit(
        self, state: State, generation: Generation, seconds: float, spec: ProblemSpec, language: Language
    ) -> None:
        number = generation.number
        self.generations.append([_generation_row(generation, seconds)])
        self.statistics.append(
            [_island_row(number, *each, language) for each in enumerate(generation.islands)]
        )
        self._keep(WINNERS, f"{number:04}.sexp", program_text(generation.winner, spec, _remark(number)))
        if generation.population:
            self._keep(POPULATIONS, f"{number:04}.json", checkpoint.encode_population(generation.population))
        if state.champion is not None and state.champion.generation == number:
            self._write_best(state.champion, spec)
        self._write_front(state)
        self.write_checkpoint(state)

    def _keep(self, folder: str, name: str, text: str) -> None:
        (self.path / folder).mkdir(exist_ok=True)
        write_synced(self.path / folder / name, text)

    def _write_front(self, state: State) -> None:
        if state.front:
            rows = [(len(tree), score, sexp.write(tree)) for score, tree in state.front]
            replace_text(self.path / FRONT, csv_text([("size", "score", "program"), *rows]))

    def write_checkpoint(self, state: State) -> None:
        replace_text(self.path / CHECKPOINT, checkpoint.encode(state), self.path / PREVIOUS_CHECKPOINT)
        sync(self.path)

    def _write_best(self, champion: Champion, spec: ProblemSpec) -> None:
        if math.isfinite(champion.validation_score):
            replace_text(self.path / BEST, program_text(champion.tree, spec, _remark(champion.generation)))


def seed_program_name(place: int) -> str:
    return f"{place + 1}.sexp"


def _takes(lock: IO[str], mode: int, tries: int) -> bool:
    for attempt in range(tries):
        time.sleep(LOCK_PAUSE_SECONDS * bool(attempt))
        with suppress(BlockingIOError):
            fcntl.flock(lock, mode | fcntl.LOCK_NB)
            return True
    return False


def _remark(generation: int) -> str:
    return f"the winner of generation {generation}"


def _generation_row(generation: Generation, seconds: float) -> dict[str, float]:
    scores = {"best": generation.best, "mean": generation.mean, "validation": generation.validation}
    counts = {
        "games": generation.games,
        **{name: generation.counters[name] for name in ("frames", "stopped", *FAILURES)},
    }
    return {
        "generation": generation.number,
        **scores,
        **_shape(generation),
        **counts,
        "seconds": round(seconds, 4),
    }


def _island_row(generation: int, island: int, census: Census, language: Language) -> dict[str, float]:
    uses = {f"{USES}{each.name}": census.uses[each.name] for each in language.vocabulary}
    return {
        "generation": generation,
        "island": island,
        "best": census.best,
        "mean": census.mean,
        **_shape(census),
        **uses,
    }


def _shape(of: Generation | Census) -> dict[str, float]:
    return {name: round(getattr(of, name), 4) for name in ("mean_size", "effective_size", "variety")}
