"""A user's whole trial as one kernel, where its world is numbers and arrays and its functions can be compiled."""

import inspect
import os
import pickle
import random
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from gp.interpreters.compiled.cache import CachedKernel, named, specialised
from gp.interpreters.compiled.checked import NUMBER, NotCompiled, exact, generic
from gp.interpreters.compiled.functions import Translator, complaint_of
from gp.interpreters.compiled.interpreter import interpreter_of
from gp.interpreters.compiled.program import PROGRAM, load, marks_of
from gp.interpreters.compiled.rewriting import require_pythons_own
from gp.problem import Outcome, Trial
from gp.trees.language import Language
from gp.trees.primitives import Form, Primitive

NUMBER_TYPES = {bool: np.bool_, int: np.int64, float: np.float64}
RESULTS = {
    float: lambda value: value,
    int: lambda value: int(value),
    bool: lambda value: value != 0,
    None: lambda _: None,
}
# What a primitive may give for each annotation. Python would pass anything else on as it is, and a kernel cannot.
MAY_GIVE = {
    float: (numba.types.Float, numba.types.Integer),
    int: numba.types.Integer,
    bool: numba.types.Boolean,
    None: numba.types.NoneType,
}
LOOKS = 3  # at new worlds, to see that they start alike


class CompiledGame:
    def __init__(
        self, language: Language, trial: Any, wants_seed: bool, make_world: Any, fingerprint: str
    ) -> None:
        """Raises NotCompiled. Without a fingerprint, as in a notebook, nothing is cached."""
        self._language, fields = language, _starting_fields(make_world)
        layout = [(name, *_field_of(name, value)) for name, value in fields.items()]
        # The program rides in the world's record, so that `program(world)` needs no other argument.
        self._world = np.zeros(1, np.dtype((np.record, [*layout, ("gp_program", PROGRAM)])))[0]
        truths = tuple(name for name, value in fields.items() if getattr(value, "dtype", None) == np.bool_)
        translator = Translator(f"own_{fingerprint or os.urandom(8).hex()}", truths)
        try:
            for name, value in fields.items():
                self._world[name] = value
            self._kernel = _prepared(language, trial, wants_seed, translator, self._world, bool(fingerprint))
        except Exception as error:  # Numba's complaints have no common class
            raise NotCompiled(complaint_of(error)) from None
        self._state = np.frombuffer(self._world.base, np.uint8, self._world.dtype.fields["gp_program"][1])
        self._fresh, self._program = self._state.copy(), self._world["gp_program"]

    def play(self, trial: Trial, seed: int) -> Outcome:
        (tree,) = trial.programs
        self._state[:] = self._fresh
        load(self._program, tree, self._language)
        score = self._kernel(self._world, seed)
        return Outcome(score, marks=marks_of(self._program, tree) if trial.mark else b"")


def _starting_fields(make_world: Any) -> dict[str, Any]:
    is_plain_class = inspect.isclass(make_world) and all(
        getattr(make_world, name) is getattr(object, name) for name in ("__setattr__", "__getattribute__")
    )
    generators = _generators()
    worlds = [make_world() for _ in range(LOOKS if is_plain_class else 0)]
    if not worlds or not hasattr(worlds[0], "__dict__"):
        raise NotCompiled("its world must be a plain class")
    first, *others = map(vars, worlds)
    for name, value in first.items():
        _field_of(name, value)
    if _generators() != generators or not all(
        np.array_equal(first[name], each.get(name, ())) for each in others for name in first
    ):
        raise NotCompiled("its world does not start the same every time")
    arrays = [(name, value) for each in (first, others[0]) for name, value in each.items() if np.ndim(value)]
    for (name, one), (_, other) in combinations(arrays, 2):
        if one.flags.writeable and np.may_share_memory(one, other):
            raise NotCompiled(f"its world shares the array {name}; give each world a .copy()")
    return dict(first)


def _generators() -> bytes:
    return pickle.dumps((random.getstate(), np.random.get_state()))


def _field_of(name: str, value: Any) -> tuple[Any, ...]:
    if hasattr(np.record, name):
        raise NotCompiled(f"NumPy has its own use for the name {name!r}")
    require_pythons_own(value)
    if type(value) is np.ndarray and value.ndim:
        return (np.uint8 if value.dtype == np.bool_ else value.dtype), value.shape
    if type(value) not in NUMBER_TYPES and not isinstance(value, np.generic):
        raise NotCompiled(f"its world's {name} is neither a number nor a NumPy array")
    return (NUMBER_TYPES.get(type(value), type(value)),)


def _prepared(
    language: Language, trial: Any, wants_seed: bool, translator: Translator, world: Any, is_cached: bool
) -> Callable[..., float]:
    if isinstance(language.root_annotation, Mapping) or language.root.kind.base not in RESULTS:
        raise NotCompiled("its programs must give one float, int, bool or None")
    name = translator.owner
    kernels = {each: _as_annotated(each, translator) for each in language.primitives if each.function}
    game, run = translator.kernel(trial), numba.njit(interpreter_of(language, name, kernels))
    result = numba.njit(RESULTS[language.root.kind.base])

    def program(world: Any) -> Any:
        return result(run(world.gp_program, world))

    # A kernel would be passed by its address, which bars caching.
    jitable = register_jitable(named(program, name))
    play = specialised(_play_own, name, game=game, player=jitable, is_seeded=wants_seed)
    kernel = CachedKernel(play) if is_cached else numba.njit(play)
    kernel.compile((numba.typeof(world), numba.int64))
    return kernel


game: Any = None  # each copy of `_play_own` has its own of these
player: Any = None
is_seeded = False


def _play_own(world: Any, seed: int) -> float:
    return float(game(player, world, seed=seed) if is_seeded else game(player, world))


def _as_annotated(primitive: Primitive, translator: Translator) -> Any:
    """Return a primitive's kernel, which will be refused if it gives another type than it says."""
    for kind in (*primitive.parameters, primitive.returns):
        if kind.base not in RESULTS:
            raise NotCompiled(f"{primitive.name} has the type {kind.name}")
    kernel, name = (
        translator.kernel(primitive.function),
        f"{translator.owner}_{primitive.name}_{primitive.returns.name}",
    )
    is_test = primitive.form is Form.BRANCH

    @generic(name)
    def given(value: Any) -> Any:
        if not isinstance(value, NUMBER if is_test else MAY_GIVE[primitive.returns.base]):
            raise NotCompiled(
                f"{primitive.name} gives {numba.types.unliteral(value)}, which is not its annotation"
            )
        return (lambda value: exact(value)) if isinstance(value, numba.types.Integer) else lambda value: value

    return numba.njit(named(lambda *arguments: given(kernel(*arguments)), name))
