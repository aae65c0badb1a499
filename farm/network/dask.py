"""The same chunks and the same runner as on our farm, carried by a Dask cluster."""

import math
import socket
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import batched
from typing import Any, Self

from farm.network import HostStats, TrialFailed
from farm.network.dispatcher import results_of
from farm.network.scheduling.scheduler import CHUNKS_PER_WORKER
from farm.network.scheduling.trust import MAX_TRIES
from farm.server.channel import WorkerStatus
from farm.server.flags import packed
from farm.server.runner import ChunkRunner
from gp import sexp
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.errors import Failure, UserError
from gp.evolution.settings import TRIAL_SECONDS
from gp.problem import Evaluator, Result, Trial
from protocol.limits import MAX_CHUNK_TRIALS
from protocol.messages import Chunk, Done, Failed, Offer

CONNECT_SECONDS = 10
LOOK_SECONDS = 2.0

_playing = threading.Lock()  # a problem's state and the global generators are one to a process


class DaskFarm:
    """A context manager. `cluster` is a scheduler's address, or a Client that stays the caller's."""

    def __init__(self, catalog: Catalog, cluster: Any, tell: Callable[[str], None] = print) -> None:
        self._catalog, self._cluster, self._tell = catalog, cluster, tell
        self.trials_done = 0
        self.tallies: defaultdict[str, HostStats] = defaultdict(HostStats)

    def __enter__(self) -> Self:
        self._client = _connect(self._cluster) if isinstance(self._cluster, str) else self._cluster
        return self

    def __exit__(self, *exception: object) -> None:
        if self._client is not self._cluster:
            self._client.close()

    def evaluator(self, spec: ProblemSpec) -> Evaluator:
        offer = Offer(0, spec.name, dict(spec.options), self._catalog.fingerprint(spec))
        task = partial(play_chunk, self._catalog.as_argument(), offer)
        return self._catalog.guarded(spec, partial(self._evaluate, task))

    def _evaluate(self, task: Callable[[bytes], Any], trials: Sequence[Trial]) -> list[Result]:
        results: dict[int, Result] = {}
        failures = 0
        while waiting := [index for index in range(len(trials)) if index not in results]:
            size = min(
                math.ceil(len(waiting) / (CHUNKS_PER_WORKER * self._wait_for_workers())), MAX_CHUNK_TRIALS
            )
            chunks = list(batched(waiting, size, strict=False))
            payloads = [packed(trials[index] for index in chunk) for chunk in chunks]
            failure = None
            for chunk, (host, reply) in zip(chunks, self._gather(task, payloads), strict=True):
                if isinstance(reply, Done):  # of the chunk's first trials: all, if they fit in a message
                    played = results_of(reply, [trials[index] for index in chunk])
                    results.update(zip(chunk, played, strict=False))
                    self.trials_done += len(played)
                    self.tallies[host].trials += len(played)
                    self.tallies[host].seconds += reply.seconds
                else:
                    trial = trials[chunk[reply.position]]
                    failure = TrialFailed(
                        "\n".join(map(sexp.write, trial.programs)), trial.seed, host, reply.traceback
                    )
            failures += failure is not None
            if failure and failures == MAX_TRIES:
                raise failure
        return [results[index] for index in range(len(trials))]

    @property
    def workers(self) -> int:
        return len(self._client.nthreads())

    def _wait_for_workers(self) -> int:
        """Dask would wait for a worker without a word."""
        if not self._client.nthreads():
            self._tell("waiting for the Dask cluster to have a worker")
            self._client.wait_for_workers(1)
        return max(1, self.workers)

    def _gather(self, task: Callable[[bytes], Any], payloads: list[bytes]) -> list[tuple[str, Done | Failed]]:
        from distributed import KilledWorker, wait

        futures = self._client.map(task, payloads, pure=False, key="gp-farm")
        while True:
            try:
                with self._client.as_current():
                    wait(futures, timeout=LOOK_SECONDS)
                return self._client.gather(futures)
            except TimeoutError:
                self._wait_for_workers()
            except (KilledWorker, ImportError) as error:
                raise Failure(
                    f"the Dask workers cannot play (is this gp-farm installed there?): {error}"
                ) from None


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm import resolve_address

        resolve_address(address)  # a client that fails on this would print a traceback of its own
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ImportError:
        raise UserError("--dask needs Dask: in the project's folder, run pip install '.[dask]'") from None
    except (OSError, ValueError) as error:
        raise UserError(f"no Dask scheduler answers at {address}: {error}") from None


def play_chunk(catalog: str, offer: Offer, payload: bytes) -> tuple[str, Done | Failed]:
    """The task. The runner checks the fingerprint before it loads the problem."""
    with _playing:
        return socket.gethostname(), _runner(catalog).answer(offer, Chunk(0, 0, TRIAL_SECONDS, 0, payload))


@cache
def _runner(catalog: str) -> ChunkRunner:
    return ChunkRunner(Catalog.from_argument(catalog), WorkerStatus.private())
