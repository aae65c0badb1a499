"""Keeps the hosts' figures in the run directory up to date while a run goes on."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from farm.network import Farm
from farm.network.dask import DaskFarm
from farm.storage.host_stats import added, read_host_stats, write_host_stats

SAVE_SECONDS = 2.0


@contextmanager
def recording_hosts(folder: Path, farm: Farm | DaskFarm) -> Iterator[None]:
    """Save on a clock and not each generation, since a run that waits for its hosts has the most to tell."""
    earlier, ended = read_host_stats(folder), threading.Event()

    def save() -> None:
        with suppress(OSError):  # the run itself tells of a full disk
            write_host_stats(folder, added(earlier, dict(farm.tallies)))

    def keep_saving() -> None:
        while not ended.wait(SAVE_SECONDS):
            save()

    saver = threading.Thread(target=keep_saving, name="hosts", daemon=True)
    saver.start()
    try:
        yield
    finally:
        ended.set()
        saver.join()
        save()
