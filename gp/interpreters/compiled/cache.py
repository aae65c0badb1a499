"""The one place that caches compiled code.

Numba notices edits to a function's own file alone, locks nothing, and cannot cache closures. So the folder is
named by host and fingerprint, one process fills it under a lock, and a thin entry point calls each kernel.
"""

import fcntl
import socket
import sys
import warnings
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from pickle import UnpicklingError
from types import FunctionType
from typing import Any, TypeVar

import llvmlite
import numba
import numpy as np

from gp.support.fingerprint import library_fingerprint
from gp.support.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

kernel: Any = None  # each copy of `_enter` has globals of its own, where this is the kernel that it calls


def _enter(arguments: tuple[Any, ...]) -> Any:
    return kernel(*arguments)


def kernel_folder() -> Path:
    """Numba discards what another version of itself compiled, which our stamps would not show."""
    tools = (f"{each.__name__}{each.__version__}" for each in (numba, llvmlite, np))
    name = "-".join([library_fingerprint(), sys.implementation.cache_tag, *tools])
    return cache_folder("kernels", socket.gethostname(), name)


def named(function: Function, owner: str) -> Function:
    """Give a closure a name of its own, since machine code loaded from the cache is linked by name."""
    function.__qualname__ += f"_{owner}"
    return function


class CachedKernel:
    """A kernel to call from Python, always with the same types. It compiles once for each host and version."""

    def __init__(self, function: Any) -> None:
        self._function = function
        self._name = function.py_func.__qualname__.replace("<locals>.", "")
        self._call: Callable[..., Any] = self._first_call

    def __call__(self, *arguments: Any) -> Any:
        return self._call(arguments)

    def is_compiled(self) -> bool:
        return self._stamp.exists()

    @cached_property
    def entry(self) -> Any:
        entry = FunctionType(_enter.__code__, {"kernel": self._function, "__name__": __name__})
        entry.__qualname__ = self._name
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(kernel_folder())
        try:
            return numba.njit(cache=True)(entry)
        finally:
            numba.config.CACHE_DIR = usual

    @property
    def _stamp(self) -> Path:
        return Path(self.entry.stats.cache_path) / f"{self._name}.ready"

    def _first_call(self, arguments: tuple[Any, ...]) -> Any:
        self.compile(arguments)
        return self._call(arguments)

    def compile(self, arguments: tuple[Any, ...]) -> None:
        """Get ready for arguments like these, from the cache if it can."""
        signature = (numba.typeof(arguments),)
        # NFS shares a lock only on a file that is open for reading, and grants one alone only for writing.
        with self._stamp.with_suffix(".lock").open("a+") as lock, warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", ".*Cannot cache"
            )  # as with a user's huge table; it only compiles again
            fcntl.flock(lock, fcntl.LOCK_SH if self.is_compiled() else fcntl.LOCK_EX)
            try:
                self.entry.compile(signature)
            except (EOFError, UnpicklingError):  # a damaged cache
                fcntl.flock(lock, fcntl.LOCK_UN)  # on NFS, two that both upgrade would wait for each other
                fcntl.flock(lock, fcntl.LOCK_EX)
                self.entry.recompile()
                self.entry.compile(signature)
            self._stamp.touch()
        self._call = self.entry
