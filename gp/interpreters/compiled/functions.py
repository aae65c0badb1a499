"""A user's plain functions as kernels."""

import inspect
from functools import cache
from typing import Any

import numba
from numba.extending import register_jitable

from gp.errors import UserError
from gp.interpreters.compiled.interpreter import CASTS
from gp.trees.primitives import Primitive


def kernel_of(primitive: Primitive) -> Any:
    for kind in (*primitive.parameters, primitive.returns):
        if kind.base not in CASTS:
            raise UserError(
                f"{primitive.name} has the type {kind.name}; this language holds float, int, bool and None"
            )
    return kernel_of_function(primitive.function)


def kernel_of_function(function: Any) -> Any:
    """Return None for what must stay Python. Numba's own generator is not the one that a trial seeds."""
    functions = _with_helpers(function) if inspect.isfunction(function) else []
    if not functions or any(map(_draws_at_random, functions)):
        return None
    for helper in functions[1:]:
        _allow_in_kernels(helper)
    return numba.njit(function, boundscheck=True)


def complaint_of(error: Exception) -> str:
    lines = [line.strip() for line in str(error).splitlines() if line.strip() and "pipeline" not in line]
    return f"Numba cannot compile it ({lines[0] if lines else type(error).__name__})"


def _with_helpers(function: Any) -> list[Any]:
    """Return a function, and the plain functions that it calls by name or from a module of ours."""
    found = [function]
    for each in found:
        names = each.__code__.co_names
        values = [each.__globals__.get(name) for name in names]
        modules = [value for value in values if inspect.ismodule(value) and value.__name__.startswith("gp.")]
        values += [getattr(module, name, None) for module in modules for name in names]
        found += [value for value in dict.fromkeys(filter(inspect.isfunction, values)) if value not in found]
    return found


def _draws_at_random(function: Any) -> bool:
    names = function.__code__.co_names
    values = [function.__globals__.get(name) for name in names]
    generators = [getattr(value, "__self__", value) for value in values]  # `from random import choice` too
    return "random" in names or any(hasattr(each, "seed") for each in generators)


@cache
def _allow_in_kernels(function: Any) -> None:
    register_jitable(boundscheck=True)(function)
