"""What is asked of a problem: a language and a way to play one trial, and of a shipped one a plugin too."""

import json
import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from gp.errors import UserError
from gp.replay import MakeReplay
from gp.support.options import Options, key_of
from gp.support.text import printable
from gp.trees.language import Language
from gp.trees.tree import Tree

STAGES = TRAINING, VALIDATION, TEST = "training", "validation", "test"

VARIANTS_KEPT = 256  # of a problem, under a training table

# Counters that the library keeps itself.
ARITHMETIC_ERRORS, EXCEPTIONS, HANGS = FAILURES = "arithmetic_errors", "exceptions", "hangs"
REPEATS = "repeats"  # test games that could only repeat the training score


class Identity(NamedTuple):
    """Tells one problem from another, so that an evaluator can refuse another's trials."""

    name: str  # empty for one that no catalog loaded
    fingerprint: str
    settings: tuple[tuple[str, Any], ...] = ()
    changed: tuple[str, ...] = ()  # the settings that are not at their defaults


class Terms(NamedTuple):
    """How a trial is to be played."""

    stage: str = TRAINING
    check: bool = False  # play it in plain Python too, and fail if that differs
    forgive: bool = False  # a program that raises or hangs ranks last, and stops nothing
    problem: Identity | None = None  # the one that it is meant for
    changes: str = ""  # to the problem's settings for this trial, as JSON


class Trial(NamedTuple):
    programs: tuple[Tree, ...]  # one, or two that play each other
    seed: int  # from 0 to 2**63 - 1
    mark: bool = False  # whether to record which nodes ran
    terms: Terms = Terms()


class Outcome(NamedTuple):
    """How one program fared in one trial."""

    score: float
    counters: Mapping[str, int] = {}
    cases: tuple[float, ...] = ()  # a score for each fitness case, where the problem has them
    marks: bytes = b""  # if asked for, a byte a node: 1 where it ran


type Result = tuple[Outcome, ...]  # an outcome for each of the trial's programs
type Evaluator = Callable[[Sequence[Trial]], list[Result]]  # answers in the order asked
type Assets = Mapping[str, Path]  # where each `Asset` is, by its name


class ExtraPrimitives(NamedTuple):
    """A user's primitives for a shipped language."""

    primitives: Sequence[Any]
    fingerprint: str  # of the user's files, which names the compiled code
    compiled: bool = True


def _without_settings(changes: Mapping[str, Any]) -> Problem:
    raise UserError(f"{key_of(next(iter(changes)))} cannot be changed, since this problem has no settings")


@dataclass(frozen=True)
class Problem:
    language: Language
    play: Callable[[Trial], Result]
    title: str = ""  # printed beside every score
    defaults: Mapping[str, Any] = field(default_factory=dict)  # settings that suit this problem
    is_compiled: Callable[[], bool] = lambda: True  # false if the first trial on this host will be slow
    minimise: bool = False
    # In a game for two, the fixed team that programs are scored against. Between two programs with equal
    # scores, their `cases` decide, in order.
    opponents: Sequence[Tree] = ()
    opponent_names: Sequence[str] = ()
    assess: Callable[[Tree], float] | None = None  # a check far quicker than a trial; higher is better
    as_function: Callable[[Tree], Callable[..., Any]] | None = None  # by default, the plain evaluator's
    replay: MakeReplay | None = None  # all that `watch` and `report` use to show a game
    notes: Sequence[str] = ()  # what the user should be told before it is played
    play_plainly: Callable[[Trial], Result] | None = None  # if `play` runs a user's code compiled
    identity: Identity = field(default_factory=lambda: Identity("", os.urandom(8).hex()))
    origin: Any = None  # the ProblemRef that loads it again, if a catalog loaded it
    vary: Callable[[Mapping[str, Any]], Problem] = _without_settings  # the same with some settings changed
    budget: str = "A budget"  # what ends the games that are counted as `stopped`

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", printable(self.title))

    @cached_property
    def under(self) -> Callable[[str], Problem]:
        """Given a trial's changes, returns the problem that plays it."""
        return lru_cache(VARIANTS_KEPT)(lambda changes: self.vary(json.loads(changes)) if changes else self)

    def merit(self, score: float) -> float:
        """Return a number that is higher for better scores, and lowest for NaN and infinite ones."""
        return -math.inf if not math.isfinite(score) else -score if self.minimise else score


def own_trials_only(evaluate: Evaluator, name: str, owns: Callable[[Identity], bool]) -> Evaluator:
    """Return an evaluator that refuses the trials of any problem but its own."""

    def guarded(trials: Sequence[Trial]) -> list[Result]:
        for terms in {id(trial.terms): trial.terms for trial in trials}.values():
            if terms.problem is not None and not owns(terms.problem):
                raise UserError(
                    f"this evaluator plays {name}, and was given trials of another problem, or of other settings "
                    "or files; make it from the problem itself, with farm.evaluator(problem)"
                )
        return evaluate(trials)

    return guarded


class Asset(NamedTuple):
    """A file that users must bring themselves. Every command that plays or deploys has a flag of its name."""

    name: str
    doc: str
    read: Callable[[Path], Mapping[str, bytes]]  # checks it, and returns the files that a host needs
    implies: Mapping[str, Any]  # the settings that it is for


class PublishedScore(NamedTuple):
    player: str
    machine: str
    mean: int | None
    best: int | None
    source: str


class Published(NamedTuple):
    """Others' scores, to stand beside a run's own."""

    machine: str  # what the run was played on
    caveat: str  # how far they compare
    scores: Sequence[PublishedScore]


@dataclass(frozen=True)
class Plugin:
    """What is known of a shipped problem without loading its game. Each has one in `plugin.py` in its folder.

    `identity` and `published` may be given another problem's settings, since telling what a user's file extends
    would mean running it.
    """

    options: type[Options]
    make: Callable[[Mapping[str, Any], ExtraPrimitives | None, Assets], Problem]
    is_default: bool = False
    assets: Sequence[Asset] = ()
    optional_packages: Sequence[str] = ()  # which hosts get if they are installed here
    fitness_settings: Sequence[str] = ()  # those that a user's own fitness function replaces
    # Whatever decides scores besides our source.
    identity: Callable[[Mapping[str, Any], Assets], str] = lambda settings, assets: ""
    published: Callable[[Mapping[str, Any]], Published | None] = lambda settings: None
