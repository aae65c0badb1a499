"""A user's whole trial as one kernel, where its world is numbers and arrays and Numba can compile its functions."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numba
import numpy as np

from gp.errors import UserError
from gp.interpreters.compiled.cache import CachedKernel, named
from gp.interpreters.compiled.functions import complaint_of, kernel_of, kernel_of_function
from gp.interpreters.compiled.interpreter import compile_interpreter
from gp.interpreters.compiled.program import PROGRAM, load, marks_of
from gp.problem import Outcome, Trial
from gp.trees.language import Language

NUMBER_TYPES = {bool: np.bool_, int: np.int64, float: np.float64}
RESULTS = {
    float: lambda value: value,
    int: lambda value: int(value),
    bool: lambda value: value != 0,
    None: lambda _: None,
}


class NotCompiled(Exception):
    """Why the trial runs as plain Python."""


class CompiledGame:
    def __init__(
        self, language: Language, trial: Any, wants_seed: bool, make_world: Any, fingerprint: str
    ) -> None:
        """Without a fingerprint, as in a notebook, nothing is cached."""
        self._language, world = language, make_world()
        if not inspect.isclass(make_world) or kernel_of_function(make_world.__init__) is None:
            raise NotCompiled("its world must be a class that starts the same every time")
        fields = [(name, *_field_of(name, value)) for name, value in vars(world).items()]
        # The program rides in the world's record, so that `program(world)` needs no other argument.
        self._world = np.zeros(1, np.dtype((np.record, [*fields, ("gp_program", PROGRAM)])))[0]
        for name, value in vars(world).items():
            self._world[name] = value
        self._state = np.frombuffer(self._world.base, np.uint8, self._world.dtype.fields["gp_program"][1])
        self._fresh, self._program = self._state.copy(), self._world["gp_program"]
        try:
            kernel = _trial_kernel(language, trial, wants_seed, f"own_{fingerprint or id(self)}")
            self._kernel = CachedKernel(kernel) if fingerprint else kernel
            self._kernel.compile(
                (self._world, 0) if fingerprint else (numba.typeof(self._world), numba.int64)
            )
        except NotCompiled:
            raise
        except Exception as error:  # Numba's complaints have no common class
            raise NotCompiled(complaint_of(error)) from None

    def play(self, trial: Trial) -> Outcome:
        (tree,) = trial.programs
        self._state[:] = self._fresh
        load(self._program, tree, self._language)
        score = self._kernel(self._world, trial.seed)
        return Outcome(score, marks=marks_of(self._program, tree) if trial.mark else b"")


def _field_of(name: str, value: Any) -> tuple[Any, ...]:
    if hasattr(np.record, name):
        raise NotCompiled(f"NumPy has its own use for the name {name!r}")
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return (np.uint8 if value.dtype.kind == "b" else value.dtype), value.shape
    if type(value) not in NUMBER_TYPES:
        raise NotCompiled(f"its world's {name} is neither a number nor a NumPy array")
    return (NUMBER_TYPES[type(value)],)


def _trial_kernel(language: Language, trial: Callable[..., float], wants_seed: bool, name: str) -> Any:
    try:
        kernels = {each: kernel_of(each) for each in language.primitives if each.function}
    except UserError as error:
        raise NotCompiled(str(error)) from None
    game = kernel_of_function(trial)
    if game is None or None in kernels.values():
        raise NotCompiled(
            "it draws from Python's or NumPy's generator, or has a primitive that is no Python function"
        )
    if isinstance(language.root_annotation, Mapping):
        raise NotCompiled("it has named trees")
    run, result = compile_interpreter(language, name, kernels), numba.njit(RESULTS[language.root.kind.base])

    def program(world: Any) -> Any:
        return result(run(world.gp_program, world))

    player = numba.njit(named(program, name))

    def play_own(world: Any, seed: int) -> float:
        return float(game(player, world, seed) if wants_seed else game(player, world))

    return numba.njit(named(play_own, name))
