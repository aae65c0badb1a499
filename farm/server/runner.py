"""Plays a chunk's trials, inside a worker."""

import math
import time
import traceback
from dataclasses import dataclass
from typing import Any

import msgpack
import numpy as np
import psutil

from farm.server.channel import WorkerStatus
from farm.server.flags import MEANINGS
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.errors import Failure, UserError
from gp.evolution.evaluate import play_trial
from gp.problem import HANGS, Problem, Trial
from gp.trees.nested import from_nested
from gp.trees.tree import Tree
from protocol.limits import MAX_MESSAGE_BYTES, MAX_PAYLOAD_BYTES, MAX_TEXT_LENGTH
from protocol.messages import Chunk, Done, Failed, Offer
from protocol.payload import pack_array, plain_result, unpack_trials

MAX_LOADED_PROBLEMS = 16
FIRST_TRIAL_SECONDS = 10.0  # more, for its imports, before a trial that is forgiven counts as hung


@dataclass
class _Loaded:
    problem: Problem
    warm: bool = False


class ChunkRunner:
    def __init__(self, catalog: Catalog, status: memoryview) -> None:
        self._catalog = catalog
        self._status = status
        self._loaded: dict[str, _Loaded] = {}

    def answer(self, offer: Offer, chunk: Chunk | None) -> Done | Failed:
        """Load the offered problem, and play the chunk if there is one."""
        ticket = chunk.ticket if chunk else 0
        try:
            loaded = self._load(offer)
            was_compiled = loaded.warm or loaded.problem.is_compiled()
            start, self._seconds_hung = time.perf_counter(), 0.0
            with np.errstate(all="ignore"):  # evolved arithmetic overflows all the time, and then ranks last
                results = self._play(loaded, chunk, was_compiled) if chunk else []
            has_compiled = (
                not was_compiled and loaded.problem.is_compiled()
            )  # which leaves half a gigabyte behind
            self._status[WorkerStatus.SPENT] = has_compiled or bool(
                self._seconds_hung and psutil.Process().children()
            )
            # Deadlines grow with the usual trial's time, and must not with those that ran into one.
            return Done(
                ticket, max(0.0, time.perf_counter() - start - self._seconds_hung), pack_array(results)
            )
        except (Exception, SystemExit) as error:
            text = str(error) if isinstance(error, UserError | Failure) else traceback.format_exc()
            text = text.encode(errors="replace").decode()
            return Failed(ticket, self._status[WorkerStatus.POSITION], text[-MAX_TEXT_LENGTH:])

    def _charged(self) -> float:
        """Return the seconds that count against the trial in play. Where no server keeps its time, all do."""
        return self._status[WorkerStatus.CHARGED] / 1000 if self._status[WorkerStatus.PID] else math.inf

    def _load(self, offer: Offer) -> _Loaded:
        key = repr((offer.problem, offer.options, offer.fingerprint))
        if key not in self._loaded:
            spec = ProblemSpec(offer.problem, offer.options)
            # A worker reads the files anew, perhaps days after its server agreed to the offer.
            if self._catalog.fingerprint(spec) != offer.fingerprint:
                raise UserError(
                    f"the files of {spec.name} on this host have changed, or are of another version"
                )
            if len(self._loaded) == MAX_LOADED_PROBLEMS:
                del self._loaded[next(iter(self._loaded))]
            self._loaded[key] = _Loaded(self._catalog.load(spec))
        return self._loaded[key]

    def _play(self, loaded: _Loaded, chunk: Chunk, is_compiled: bool) -> list[bytes]:
        """Return packed results, up to the first that would not fit in a message."""
        status, problem, pack = self._status, loaded.problem, msgpack.Packer().pack
        nested, rows = unpack_trials(chunk.trials)
        trees = _Trees(nested, problem)
        results: list[bytes] = []
        room = MAX_PAYLOAD_BYTES
        first_extra = min(FIRST_TRIAL_SECONDS, chunk.warmup_seconds) if is_compiled else chunk.warmup_seconds
        status[WorkerStatus.WARM] = loaded.warm
        for position, (indices, seed, flags, changes) in enumerate(rows):
            if status[WorkerStatus.CANCELLED] or (results and status[WorkerStatus.PAUSE]):
                break
            status[WorkerStatus.POSITION], status[WorkerStatus.CHARGED] = position, 0
            programs = tuple(map(trees.__getitem__, indices))
            seconds = chunk.trial_seconds + (0 if loaded.warm else first_extra)
            mark, terms = MEANINGS[flags]
            trial = Trial(programs, seed, mark, terms._replace(changes=changes) if changes else terms)
            result = play_trial(problem, trial, seconds, self._charged)
            self._seconds_hung += seconds * (HANGS in result[0].counters)
            packed = pack(plain_result(result, programs))
            status[WorkerStatus.WARM] = loaded.warm = True
            if len(packed) > MAX_PAYLOAD_BYTES:
                raise UserError(f"one trial's result is over the limit of {MAX_MESSAGE_BYTES // 2**20} MiB")
            room -= len(packed)
            if room < 0:
                break
            results.append(packed)
        return results


class _Trees(dict[int, Tree]):
    """Checks each tree when a trial first needs it, so that a bad one fails the right trial."""

    def __init__(self, nested: list[Any], problem: Problem) -> None:
        self._nested = nested
        self._language = problem.language

    def __missing__(self, index: int) -> Tree:
        tree = self[index] = from_nested(self._nested[index], self._language)
        return tree
