"""What holds while a problem's file is being run, so that every process makes the same of it."""

import random
import sys
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SEED = 0


@dataclass
class Loading:
    data: Path | None = None
    fingerprint: str = ""
    has_read_data: bool = False
    kernels: int = 0


_LOADING: ContextVar[Loading | None] = ContextVar("loading", default=None)


def data_file() -> Path | None:
    """Return the file that was given with --data, while a problem's file is being loaded."""
    if (state := _LOADING.get()) is None:
        return None
    state.has_read_data = True
    return state.data


def name_for_kernel() -> str:
    """Return a name under which the next problem that a file defines can be cached, or nothing outside a file."""
    if (state := _LOADING.get()) is None:
        return ""
    state.kernels += 1
    return f"{state.fingerprint}_{state.kernels}"


@contextmanager
def loading(state: Loading, own_files: Collection[str]) -> Iterator[None]:
    from gp.evolution.evaluate import (
        generators_kept,
        seed_generators,
    )  # a server's network process loads nothing

    token = _LOADING.set(state)
    try:
        with generators_kept(), _entropy_fixed(own_files):
            seed_generators(SEED)
            yield
    finally:
        _LOADING.reset(token)


@contextmanager
def _entropy_fixed(own_files: Collection[str]) -> Iterator[None]:
    """Give `default_rng()`, `Random()` and their kin the same seeds in every process."""
    from numpy.random import bit_generator

    entropy, usual_bits, usual_seed = random.Random(SEED), bit_generator.randbits, random.Random.seed  # type: ignore[attr-defined]

    def is_ours() -> bool:
        """A library may make a generator as it is imported, which it is in some processes and not in others."""
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
        top_level = next(
            (frame.f_code.co_filename for frame in frames if frame.f_code.co_name == "<module>"), ""
        )
        return top_level in own_files

    def bits(count: int) -> int:
        return entropy.getrandbits(count) if is_ours() else usual_bits(count)

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        usual_seed(generator, entropy.getrandbits(64) if a is None and is_ours() else a, version)

    bit_generator.randbits, random.Random.seed = bits, seed  # type: ignore[attr-defined, assignment]
    try:
        yield
    finally:
        bit_generator.randbits, random.Random.seed = usual_bits, usual_seed  # type: ignore[attr-defined, method-assign]
