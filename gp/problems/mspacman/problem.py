"""Puts a language and a machine together."""

import importlib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from emulator.records import Record, blank
from gp.problem import ExtraPrimitives, Problem, Result, Trial
from gp.problems.mspacman.agent import Agent
from gp.problems.mspacman.options import LANGUAGES, MACHINES, MsPacmanOptions
from gp.problems.mspacman.perception.tracking import forget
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
    machine = machine_module.MACHINE(agent, options, *roms)

    def play(trial: Trial, plainly: bool = False) -> Result:
        (tree,) = trial.programs
        outcome = agent.compiled.play([tree], lambda program: machine.play(program, trial.seed), plainly)
        return (outcome._replace(marks=agent.compiled.marks(0, tree)) if trial.mark else outcome,)

    def as_function(tree: Tree) -> Callable[[Record], int]:
        """Return a player for one game: give it each frame's observation, and it gives the stick."""
        memory = blank(agent.memory)
        forget(memory.sight)
        return agent.compiled.bound(
            tree, lambda program, observation: agent.decide(program, observation, memory)
        )

    def replay(programs: Seats, seed: int) -> Replay:
        from gp.problems.mspacman.replay.game import GameReplay  # workers need no pictures

        (tree,) = programs
        return GameReplay(
            lambda driver: machine_module.MACHINE(driver, options, *roms), agent, options, tree, seed
        )

    return Problem(
        language=agent.language,
        play=play,
        play_plainly=partial(play, plainly=True) if agent.compiled.can_be_checked else None,
        title=f"Ms. Pac-Man on the {options.machine} machine",
        defaults=agent.defaults | getattr(machine_module, "DEFAULTS", {}),
        is_compiled=lambda: agent.is_compiled() and machine.kernel.is_compiled(),
        as_function=as_function,
        replay=replay,
        notes=agent.compiled.notes,
        budget="A frame budget (--max-frames or --max-idle-frames)",
    )
