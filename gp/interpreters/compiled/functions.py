"""A user's plain functions as kernels that give Python's own answers."""

import inspect
from types import FunctionType
from typing import Any

import numba
from numba.extending import is_jitted

from gp.interpreters.compiled.cache import named
from gp.interpreters.compiled.checked import NotCompiled
from gp.interpreters.compiled.rewriting import CheckedPipeline

SHIPPED_MODULES = ("gp.problems.", "emulator.")  # written to be compiled, which defines their meaning


class Translator:
    """Makes the kernels of one language. `truth_arrays` names the world's fields that are arrays of bool."""

    def __init__(self, owner: str, truth_arrays: tuple[str, ...] = ()) -> None:
        self.owner, self.truth_arrays = owner, truth_arrays
        self._kernels: dict[Any, Any] = {}
        self._calls: dict[Any, list[Any]] = {}

    def kernel(self, function: Any) -> Any:
        """Nothing is compiled, or refused, until the kernel is."""
        if is_jitted(function):
            return function
        if not inspect.isfunction(function):
            raise NotCompiled(f"{getattr(function, '__name__', 'it')} is no plain Python function")
        if function not in self._kernels:
            self._kernels[function] = (
                numba.njit(function, boundscheck=True)
                if _is_compiled_by_nature(function)
                else self._copy(function)
            )
        return self._kernels[function]

    def callees(self, function: Any) -> list[Any]:
        """Return all that a function has been found to call, through others too."""
        found = list(self._calls.get(function, ()))
        for each in found:
            found += [callee for callee in self._calls.get(each, ()) if callee not in found]
        return found

    def is_all_python(self, function: Any) -> bool:
        """Whether Python can run a compiled function with nothing else to compile."""
        return not any(map(_is_compiled_by_nature, [function, *self.callees(function)]))

    def note_call(self, caller: Any, callee: Any) -> None:
        self._calls.setdefault(caller, []).append(callee)
        if caller in self.callees(caller):  # which Numba cannot cache
            raise NotCompiled(f"{caller.__name__} calls itself")

    def _copy(self, function: Any) -> Any:
        """Cached code names its module, so the copy's is one that every process can import."""
        copy: Any = FunctionType(
            function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
        )
        copy.__module__, copy.__kwdefaults__ = __name__, function.__kwdefaults__
        copy.original, copy.translator = function, self
        owner = f"{self.owner}_{len(self._kernels)}"
        return numba.njit(named(copy, owner), boundscheck=True, pipeline_class=CheckedPipeline)


def _is_compiled_by_nature(function: Any) -> bool:
    return is_jitted(function) or (function.__module__ or "").startswith(SHIPPED_MODULES)


def complaint_of(error: Exception) -> str:
    if isinstance(error, NotCompiled):
        return str(error)
    lines = [line.strip() for line in str(error).splitlines() if line.strip() and "pipeline" not in line]
    return f"Numba cannot compile it ({lines[0] if lines else type(error).__name__})"
