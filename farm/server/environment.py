"""The environment that makes a trial come out alike on every host."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "NUMEXPR", "NUMBA")
FIXED = {
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",  # workers end by a signal, which would lose what a problem printed
    "VECLIB_MAXIMUM_THREADS": "1",
    **{f"{library}_NUM_THREADS": "1" for library in ONE_THREAD},
    # NumPy's exp, arctan and others differ in the last digit between instruction sets. A blank list leaves the
    # set that every processor has, whatever this NumPy calls the others.
    "NPY_ENABLE_CPU_FEATURES": " ",
}


def worker_environment() -> dict[str, str]:
    environment = {**os.environ, **FIXED, **_linear_algebra()}
    environment.pop("NPY_DISABLE_CPU_FEATURES", None)  # NumPy refuses to have both
    return environment


@cache
def _linear_algebra() -> dict[str, str]:
    """OpenBLAS too picks its sums by the processor. Those of 2013 run on any with AVX2."""
    with suppress(OSError), Path("/proc/cpuinfo").open() as lines:
        if {"avx2", "fma"} <= set(next((line for line in lines if line.startswith("flags")), "").split()):
            return {"OPENBLAS_CORETYPE": "Haswell"}
    return {}
