"""farm-coordinator resume"""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from farm.commands.run import finish, finish_sweep, go_to_background
from farm.experiment.connection import connect
from farm.experiment.detach import answering
from farm.experiment.run import Run, recorded_problem
from farm.experiment.settings import anchored, farm_options, group_of
from farm.experiment.sweep import Sweep
from farm.options import FarmOptions, RunOptions
from farm.storage.directory import SWEEP, RunDirectory
from farm.terminal import notify
from gp.errors import UserError
from gp.support.options import key_of


def main(flags: dict[str, Any]) -> None:
    directory, detached, descriptor = (
        RunDirectory(flags.pop("directory")),
        flags.pop("detach"),
        flags.pop("ready_fd"),
    )
    if "time_limit" in flags and not group_of(RunOptions, flags).time_limit and "generations" not in flags:
        raise UserError("to lift the time limit, give the number of --generations")
    is_sweep = (directory.path / SWEEP).exists()
    if not is_sweep:
        directory.record()  # so that no log or lock is left in a folder that holds no run
    if detached:
        go_to_background(directory, [f"--{key_of(name)}={value}" for name, value in flags.items()])
        return
    with answering(descriptor) as on_start:
        (_resume_sweep if is_sweep else _resume_run)(directory, flags, on_start)


def _resume_sweep(directory: RunDirectory, flags: dict[str, Any], on_start: Callable[[], None]) -> None:
    with directory.locked():
        sweep = Sweep.reopen(directory, anchored(flags, Path.cwd()))
        sweep.save()
        finish_sweep(sweep, on_start)


def _resume_run(directory: RunDirectory, flags: dict[str, Any], on_start: Callable[[], None]) -> None:
    ref, farm = recorded_problem(directory, flags), _farm_options(asdict(directory.record().farm), flags)
    length: dict[str, Any] = {name: flags[name] for name in ("generations", "time_limit") if name in flags}
    with directory.locked(), connect(ref, farm) as connection:
        run = Run.reopen(directory, ref, length)
        finish(run, run.recover(), connection, on_start)


def _farm_options(recorded: dict[str, Any], flags: dict[str, Any]) -> FarmOptions:
    farm_options(flags)
    if "hosts" in flags:
        recorded["dask"] = ""
    elif recorded["hosts"] and not Path(recorded["hosts"]).exists():
        notify(f"the run's hosts file, {recorded.pop('hosts')}, is not here")
    return group_of(FarmOptions, {**recorded, **flags})
