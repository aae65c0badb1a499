"""The one place that caches compiled code.

Numba notices edits to a function's own file alone, locks nothing, and cannot cache closures. So the folder is
named by host and fingerprint, one process fills it under a lock, and `specialised` stands in for a closure.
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
from typing import Any

import llvmlite
import numba
import numpy as np

from gp.support.fingerprint import library_fingerprint
from gp.support.folders import cache_folder
from gp.support.garbage import rare_collections


def kernel_folder() -> Path:
    """Numba discards what another version of itself compiled, which our stamps would not show."""
    tools = (f"{each.__name__}{each.__version__}" for each in (numba, llvmlite, np))
    name = "-".join([library_fingerprint(), sys.implementation.cache_tag, *tools])
    return cache_folder("kernels", socket.gethostname(), name)


def named[Function: Callable[..., Any]](function: Function, owner: str) -> Function:
    """Give a closure a name of its own, since machine code loaded from the cache is linked by name."""
    function.__qualname__ += f"_{owner}"
    return function


def specialised(function: Any, owner: str, **kernels: Any) -> Any:
    """Return a copy of a module's function, in which these global names stand for other kernels."""
    return named(FunctionType(function.__code__, function.__globals__ | kernels), owner)


class CachedKernel:
    """A kernel that is always called with the same types. It compiles once for each host and version."""

    def __init__(self, function: Any) -> None:
        self._function = getattr(function, "py_func", function)
        self._call: Callable[..., Any] = self._first_call

    def __call__(self, *arguments: Any) -> Any:
        return self._call(*arguments)

    def is_compiled(self) -> bool:
        return self._stamp.exists()

    def address(self, *records: np.dtype) -> int:
        """Return where its machine code for these arguments lies, for the calls of `linking`."""
        signature = tuple(map(numba.from_dtype, records))
        self.compile(signature)
        compiled = self.entry.overloads[signature]
        return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)

    @cached_property
    def entry(self) -> Any:
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(kernel_folder())
        try:
            return numba.njit(self._function, cache=True, no_cfunc_wrapper=True)
        finally:
            numba.config.CACHE_DIR = usual

    @property
    def _stamp(self) -> Path:
        return (
            Path(self.entry.stats.cache_path)
            / f"{self._function.__module__}.{self._function.__qualname__}.ready"
        )

    def _first_call(self, *arguments: Any) -> Any:
        self.compile(tuple(map(numba.typeof, arguments)))
        return self._call(*arguments)

    @rare_collections()
    def compile(self, signature: tuple[Any, ...]) -> None:
        """Get ready for arguments of these Numba types, from the cache if it can."""
        # NFS shares a lock only on a file that is open for reading, and grants one alone only for writing.
        with self._stamp.with_suffix(".lock").open("a+") as lock, warnings.catch_warnings():
            # As with a user's huge table, which only means compiling again.
            warnings.filterwarnings("ignore", ".*Cannot cache")
            fcntl.flock(lock, fcntl.LOCK_SH if self.is_compiled() else fcntl.LOCK_EX)
            try:
                self.entry.compile(signature)
            except EOFError, UnpicklingError:  # a damaged cache
                fcntl.flock(lock, fcntl.LOCK_UN)  # on NFS, two that both upgrade would wait for each other
                fcntl.flock(lock, fcntl.LOCK_EX)
                self.entry.recompile()
                self.entry.compile(signature)
            self._stamp.touch()
        self._call = self.entry
