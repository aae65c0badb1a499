"""A user's plain functions as kernels that give Python's own answers."""

import inspect
from types import CodeType, FunctionType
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
        code, defaults = _without_keywords_alone(function)
        copy: Any = FunctionType(code, function.__globals__, None, defaults, function.__closure__)
        copy.__module__ = __name__
        copy.original, copy.translator = function, self
        owner = f"{self.owner}_{len(self._kernels)}"
        return numba.njit(named(copy, owner), boundscheck=True, pipeline_class=CheckedPipeline)


def _without_keywords_alone(function: Any) -> tuple[CodeType, tuple[Any, ...] | None]:
    """Numba would give a call's last positional arguments to such parameters, so make them ordinary ones."""
    code, given = function.__code__, function.__kwdefaults__ or {}
    names = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    defaults = (*(function.__defaults__ or ()), *(given[name] for name in names if name in given))
    is_required_late = any(name not in given for name in names[max(0, len(names) - len(defaults)) :])
    if names and (is_required_late or code.co_flags & inspect.CO_VARARGS):
        raise NotCompiled(f"{function.__name__} needs a default for each parameter after its *")
    return code.replace(co_argcount=code.co_argcount + len(names), co_kwonlyargcount=0), defaults or None


def _is_compiled_by_nature(function: Any) -> bool:
    return is_jitted(function) or (function.__module__ or "").startswith(SHIPPED_MODULES)


def complaint_of(error: Exception) -> str:
    if isinstance(error, NotCompiled):
        return str(error)
    lines = [line.strip() for line in str(error).splitlines() if line.strip() and "pipeline" not in line]
    return f"Numba cannot compile it ({lines[0] if lines else type(error).__name__:.200})"
