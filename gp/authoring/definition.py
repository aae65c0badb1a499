"""How a user writes a problem: annotated functions, and a function that plays a trial."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from gp import sexp
from gp.analysis.scoring import in_whole_turns
from gp.authoring.loading import name_for_kernel
from gp.authoring.terminals import with_inputs
from gp.authoring.trials import SEEDS, Caller, PlainTrial
from gp.errors import UserError
from gp.evolution.settings import Settings
from gp.problem import TEST, Problem, Result, Trial
from gp.support.fingerprint import digest
from gp.support.options import Options, option
from gp.trees.grammar import Productions
from gp.trees.language import Language
from gp.trees.primitives import Primitive, primitive

Words = Iterable[Primitive | Callable[..., Any]]


def define(
    words: Words,
    trial: Callable[..., Any],
    *,
    returns: Any = float,
    inputs: Mapping[str, Any] = {},
    world: Callable[[], Any] | None = None,
    compiled: bool = True,
    minimise: bool = False,
    title: str = "",
    grammars: Mapping[str, Productions] = {},
    opponents: Sequence[str] = (),
    assess: Callable[[Any], float] | None = None,
    **defaults: Any,
) -> Problem:
    """Return a problem. Further keywords are settings that suit it.

    `trial` takes a program, and a `seed` and a `stage` if it has parameters of those names. It returns a score, or a
    score for each case, which are summed. A program is called with its `inputs` in order, or else with the world that
    its primitives read. If `returns` maps names to types, the program has a tree of each name as an attribute.
    With `opponents`, `trial` takes two programs and returns two scores. With `world`, a class, `trial` gets a
    fresh one after the program, and the whole trial is compiled if it can be.
    """
    Switches(minimise=minimise, compiled=compiled, title=title)
    if not isinstance(inputs, Mapping):
        raise UserError(f"inputs must map names to types, as in {{'x': float}}, not {inputs!r:.60}")
    described = [primitive(each, world=world) for each in words]
    takes_world = bool(world) or any(each.reads_world for each in described)
    if takes_world and inputs:
        raise UserError("a program takes inputs or a world, not both; read the inputs from the world")
    language = Language("own", returns, with_inputs(described, inputs, returns), grammars)
    caller = Caller(language, None if takes_world else tuple(map(str, inputs)))
    plain = PlainTrial(trial, caller, world)
    plain.require_callable_with(2 if opponents else 1)
    team = [opponents] if isinstance(opponents, str) else opponents
    problem = Problem(
        language=language,
        play=plain.play_both_ways if opponents else plain.play_alone,
        title=title,
        defaults=checked_defaults({**_meeting_each(len(team)), **defaults}),
        minimise=minimise,
        opponents=[sexp.read(str(each), language) for each in team],
        assess=assess and (lambda tree: float(assess(caller(tree)))),
        as_function=caller,
        notes=language.notes(),
    )
    is_compiled = world and compiled and not opponents
    kernel = name_for_kernel() if is_compiled else ""

    def vary(changes: Mapping[str, Any]) -> Problem:
        varied = plain.varied(changes)
        other = replace(problem, play=varied.play_both_ways if opponents else varied.play_alone)
        if not is_compiled:
            return other
        # Not before its first trial, since a coordinator only checks it.
        name = kernel and f"{kernel}_{digest([repr(sorted(changes.items())).encode()])}"
        fast = cache(partial(_compiled, other, varied, name))
        return replace(other, play=lambda trial: fast().play(trial), play_plainly=other.play)

    return replace(_compiled(problem, plain, kernel) if is_compiled else problem, vary=vary)


@dataclass(frozen=True)
class Switches(Options):
    minimise: bool = option(False, "")
    compiled: bool = option(True, "")
    title: str = option("", "")


def _meeting_each(opponents: int) -> dict[str, int]:
    usual = {name: getattr(Settings, name) for name in ("games", "validation_games", "test_games")}
    return {name: in_whole_turns(games, opponents) for name, games in usual.items() if opponents > 1}


def checked_defaults(defaults: Mapping[str, Any]) -> dict[str, Any]:
    settings = Settings.of(defaults)
    return {name: getattr(settings, name) for name in defaults}


def _compiled(problem: Problem, plain: PlainTrial, name: str) -> Problem:
    from gp.interpreters.compiled.checked import NotCompiled
    from gp.interpreters.compiled.own_game import CompiledGame

    try:
        if plain.wants_stage:
            raise NotCompiled("it takes a stage")
        game = CompiledGame(problem.language, plain.function, plain.wants_seed, plain.world, name)
    except NotCompiled as reason:
        return replace(
            problem, notes=[*problem.notes, f"The trial runs as plain Python, which is slower: {reason}"]
        )

    def play(trial: Trial) -> Result:
        try:
            outcome = game.play(trial, trial.seed % SEEDS)
        except Exception:  # a kernel names no line, and stops wherever it cannot promise Python's answer
            return problem.play(trial)
        return (plain.noting_repeat(outcome, trial) if trial.terms.stage == TEST else outcome,)

    return replace(problem, play=play, play_plainly=problem.play)
