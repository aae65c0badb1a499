"""Puts a language and a machine together."""

import importlib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from emulator.records import Record, blank
from gp.problem import ExtraPrimitives, Problem, Result, Trial
from gp.problems.mspacman.agent import Agent
from gp.problems.mspacman.machines.own_loop import OwnLoop
from gp.problems.mspacman.options import LANGUAGES, MACHINES, MsPacmanOptions
from gp.problems.mspacman.roms import rom_set
from gp.replay import Replay, Seats
from gp.trees.tree import Tree


def make_problem(
    values: Mapping[str, Any], extra: ExtraPrimitives | None = None, rom: Path | None = None
) -> Problem:
    options = MsPacmanOptions.of(values)
    shipped: Agent = importlib.import_module(LANGUAGES[options.language]).AGENT
    agent = shipped.extended(extra) if extra else shipped
    machine_module = importlib.import_module(MACHINES[options.machine])
    roms = [rom_set(rom)] if options.machine == "arcade" else []
    machine = machine_module.MACHINE(agent, options, agent.memory_for_trials, *roms)

    def play(trial: Trial, plainly: bool = False) -> Result:
        (tree,) = trial.programs
        outcome = agent.compiled.play([tree], lambda program: machine.play(program, trial.seed), plainly)
        return (outcome._replace(marks=agent.compiled.marks(0, tree)) if trial.mark else outcome,)

    def as_function(tree: Tree) -> Callable[[Record], int]:
        return agent.compiled.bound(tree, OwnLoop(agent, options).answer)

    def replay(programs: Seats, seed: int) -> Replay:
        from gp.problems.mspacman.replay.game import GameReplay  # workers need no pictures

        (tree,) = programs
        return GameReplay(
            lambda driver: machine_module.MACHINE(driver, options, blank(driver.memory), *roms),
            agent,
            options,
            tree,
            seed,
        )

    usual = agent.defaults(options)  # a slow machine cuts them down, unless training is on its stand-in
    return Problem(
        language=agent.language,
        play=play,
        play_plainly=partial(play, plainly=True) if agent.compiled.can_be_checked else None,
        title=f"Ms. Pac-Man on the {options.machine} machine",
        defaults=usual
        | ({} if "machine" in usual.get("training", {}) else getattr(machine_module, "DEFAULTS", {})),
        is_compiled=lambda: agent.is_compiled() and machine.kernel.is_compiled(),
        as_function=as_function,
        replay=replay,
        notes=agent.compiled.notes,
        budget="A frame budget (--max-frames or --max-idle-frames)",
    )
