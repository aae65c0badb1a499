"""Kernel state lives in NumPy records: Numba passes one as a bare pointer, with no reference counting."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

type Record = Any


def layout(**fields: Any) -> np.dtype:
    """Return a record type. A field is a type, another layout, or (type, shape)."""
    if shadowed := [name for name in fields if hasattr(np.record, name)]:
        raise ValueError(f"NumPy's own attributes would hide the fields {shadowed}")
    return np.dtype((np.record, list(fields.items())))


def blank(record_type: np.dtype) -> Record:
    """Return a zeroed record, whose fields are attributes both in Python and in kernels."""
    return np.zeros(1, record_type)[0]


@intrinsic
def copy_record(typing: Any, target: Any, source: Any) -> Any:
    """In a kernel, copy the fields of the shorter record, with which the longer must begin.

    An assignment of a large record would take LLVM very long to compile.
    """
    shorter, longer = sorted((target, source), key=lambda record: record.size)
    if shorter.members != longer.members[: len(shorter.members)]:
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, shorter.size), 1)

    return types.none(target, source), generate
