"""Whole matches between two programs, without a return to Python."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from numba import njit

from emulator.arena import BOT, MATCH, TICKS_A_SECOND, new_match, step
from emulator.arena.match import clear_orders
from emulator.records import Record, blank
from gp import sexp
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.interpreter import run
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import Program
from gp.problem import ExtraPrimitives, Outcome, Problem, Result, Trial
from gp.problems.arena.assessment import assess
from gp.problems.arena.languages import LANGUAGES
from gp.problems.arena.options import MAP_NAMES, TEAMS, ArenaOptions
from gp.replay import SAME_GAME, WHOLE_GAME, Replay, Seats

TIE_BREAKS = {"l1": 2, "l2": 4}  # the first study looked at neither shots nor standing still

DEFAULTS = {  # the thesis's BASIC run
    "population": 256,
    "generations": 100,
    "contest": "cup",
    "ranking": "chance",
    "tournament_size": 2,
    "elitism_rate": 10 / 256,
    "crossover_rate": 0.9,
    "mutation_rate": 0.1,
    "constant_rate": 0.0,
    "mutations": ("replace",),
    "mutation_depth": 4,
    "start_method": "grow",
    "max_start_depth": 6,
    "max_depth": 200,
    "max_nodes": 1000,
    "validation_games": 20,
}


def make_problem(values: Mapping[str, Any], extra: ExtraPrimitives | None = None) -> Problem:
    options = ArenaOptions.of(values)
    compiled = CompiledLanguage(LANGUAGES[options.language], BOT, extra)
    match = blank(MATCH)
    rules = MAP_NAMES.index(options.map), options.seconds * TICKS_A_SECOND, options.frag_limit
    tallies, tie_breaks = match["bots"]["tally"], TIE_BREAKS[options.language]

    team = [
        path for name in TEAMS[options.team] for path in sorted((Path(__file__).parent / name).glob("*.sexp"))
    ]

    def play(trial: Trial, plainly: bool = False) -> Result:
        ticks = compiled.play(
            trial.programs,
            lambda one, two: _play_match(one, two, match, WHOLE_GAME, trial.seed, *rules),
            plainly,
        )
        both, outcomes = tallies.tolist(), []
        for side, (frags, suicides, damage, shots, _, standstill) in enumerate(both):
            cases = float(damage), float(-suicides), float(shots), float(-standstill)
            marks = compiled.marks(side, trial.programs[side]) if trial.mark else b""
            lead = float(frags - both[1 - side][0])
            outcomes.append(Outcome(lead, {"frames": ticks, "frags": frags}, cases[:tie_breaks], marks))
        return tuple(outcomes)

    def replay(programs: Seats, seed: int) -> Replay:
        from gp.problems.arena.replay import MatchReplay  # workers need no pictures

        return MatchReplay(compiled, lambda *arguments: _play_match(*arguments, *rules), programs, seed)

    return Problem(
        language=compiled.language,
        play=play,
        play_plainly=partial(play, plainly=True) if compiled.can_be_checked else None,
        title=f"the lead in frags on the arena's {options.map} map",
        defaults=DEFAULTS,
        is_compiled=lambda: _play_match.is_compiled() and compiled.interpreter.is_compiled(),
        opponents=[sexp.read(path.read_text(encoding="utf-8"), compiled.language) for path in team],
        opponent_names=[path.stem for path in team],
        assess=partial(assess, language=compiled.language),
        as_function=lambda tree: compiled.bound(tree, _decide),  # given a bot, it writes that bot's orders
        replay=replay,
        notes=compiled.notes,
    )


@njit(forceinline=True)
def _decide(program: Program, bot: Record) -> None:
    if bot.orders.standing:
        bot.orders.standing = False
    else:
        clear_orders(bot.orders)
        run(program, bot)


@CachedKernel
def _play_match(
    one: Program, two: Program, match: Record, steps: int, seed: int, map_number: int, ticks: int, frags: int
) -> int:
    if seed != SAME_GAME:
        new_match(match, seed, map_number, ticks, frags)
    first = match.ticks
    while not match.over and match.ticks - first < steps:
        _decide(one, match.bots[0])
        _decide(two, match.bots[1])
        step(match)
    return match.ticks - first
