"""farm-coordinator run"""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from farm.commands.score import describe
from farm.experiment.connection import Connection, connect, with_hosts_file
from farm.experiment.detach import detach
from farm.experiment.host_recorder import recording_hosts
from farm.experiment.run import Run
from farm.experiment.settings import (
    Values,
    anchored,
    farm_options,
    group_of,
    problem_ref,
    read_experiment,
    settings_of,
)
from farm.experiment.sweep import Sweep, axes_of
from farm.options import RunOptions
from farm.report.closing import close_with_report
from farm.storage.directory import LOG, RUNS, RunDirectory
from farm.storage.programs import BEST, WIDTH, open_program
from farm.terminal import figure, print_table
from gp import sexp
from gp.errors import Failure
from gp.evolution.loop import Evolution, State
from gp.evolution.prerequisites import require_effect
from gp.evolution.settings import overlaid


def main(flags: dict[str, Any]) -> None:
    experiment, detached = flags.pop("experiment"), flags.pop("detach")
    values = overlaid(read_experiment(experiment) if experiment else {}, flags)
    directory = (
        _sweep(values, flags, experiment, detached) if axes_of(values) else _single(values, flags, detached)
    )
    if detached:
        go_to_background(directory, [])


def _sweep(values: Values, flags: Values, experiment: Path, detached: bool) -> RunDirectory:
    """The same command goes on with a sweep, so its default folder is named after the experiment."""
    directory = RunDirectory(Path(values.get("out") or RUNS / experiment.stem))
    farm = asdict(with_hosts_file(farm_options(values)))
    sweep = Sweep(directory, anchored({**values, **farm}, Path.cwd()))
    sweep.require_effect(flags)
    with directory.locked():
        sweep.save()
        if not detached:
            finish_sweep(sweep)
    return directory


def _single(values: Values, flags: Values, detached: bool) -> RunDirectory:
    options, ref = group_of(RunOptions, values), problem_ref(values)
    farm = with_hosts_file(farm_options(values))
    if options.out:
        RunDirectory(Path(options.out)).require_unused()
    # Connect first: the workers start while this process imports the problem.
    with connect(ref, farm) as connection:
        problem = ref.load()
        settings = settings_of(values, problem)
        require_effect(values, [settings], problem.defaults, flags)
        ref.catalog.require_data_used(ref.spec.name)
        given = [open_program(name).tree(problem.language) for name in options.seed_programs]
        state = Evolution(problem, settings).first_state(given)
        directory = RunDirectory(Path(options.out)) if options.out else RunDirectory.fresh()
        with directory.locked():
            run = Run(directory, ref, problem, settings, options.time_limit)
            run.begin(given, farm, options.report)
            if not detached:
                finish(run, state, connection)
    return directory


@contextmanager
def resumable(directory: RunDirectory) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        command = f"farm-coordinator resume {shlex.quote(str(directory.path))}"
        error.add_note(f"Every complete generation is saved. To go on: {command}")
        raise


def go_to_background(directory: RunDirectory, flags: list[str]) -> None:
    process = detach(directory, flags)
    print(f"The run goes on in the background as process {process}, and writes to {directory.path / LOG}.")
    print(f"To see its progress: farm-coordinator status {shlex.quote(str(directory.path))}")
    print(f"To stop it, resumably: kill {process}")


def finish_sweep(sweep: Sweep, on_start: Callable[[], None] = lambda: None) -> None:
    """Play the runs that are left, then show every run's test score, and write the report."""
    waiting, path = sweep.unfinished(), sweep.directory.path

    def show(number: int, run: Run) -> None:
        print(f"[{number}/{len(waiting)}] {run.directory.path.name}", flush=True)

    with resumable(sweep.directory):
        print(f"Evolving {len(waiting):,} of {len(sweep.runs):,} runs in {path}", flush=True)
        on_start()
        if waiting:
            sweep.play(waiting, show)
    tests = [test for run, _ in sweep.runs if (test := run.directory.record().test)]
    rows = [
        (run.directory.path.name, test.after_generation, figure(test.score.mean), run.problem.title)
        for (run, _), test in zip(sweep.runs, tests, strict=True)
    ]
    print_table(("run", "generations", tests[0].score.name, "for"), rows)
    for run, _ in sweep.runs:
        if account := run.account_of_failures():
            print(f"{run.directory.path.name}: {account}")
    if sweep.wants_report:
        close_with_report(path, {run.directory.path: run.problem for run, _ in sweep.runs})
    if failed := [
        run.directory.path.name for run, _ in sweep.runs if not (run.directory.path / BEST).exists()
    ]:
        raise Failure(
            f"{len(failed):,} of the runs, such as {failed[0]}, have no champion with a finite score"
        )


def finish(
    run: Run, state: State, connection: Connection, on_start: Callable[[], None] = lambda: None
) -> None:
    """Evolve from `state`, then show the champion and its test score, and write the report."""
    problem, settings, path = run.problem, run.settings, run.directory.path
    with resumable(run.directory), recording_hosts(path, connection.farm):
        print(
            f"Evolving {settings.population:,} programs for {problem.title}, "
            f"with seed {settings.seed}, in {path}"
            + f", after generation {state.generation}"
            * bool(state.generation),
            flush=True,
        )
        on_start()
        state, result = run.play(state, connection)
    champion = run.evolution.require_champion(state, account := run.account_of_failures())
    if account:
        print(f"\n{account}")
    print(f"\nThe champion, from generation {champion.generation}, is in {path / BEST}:\n")
    print(sexp.write(champion.tree, WIDTH))
    print(f"\n{describe(result, problem)}", flush=True)
    if run.directory.record().report:
        close_with_report(path, {path: problem})
