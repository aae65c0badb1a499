"""Python's cycle collector, which would otherwise walk every tree, and all of Numba, again and again for nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

YOUNG_OBJECTS = 200_000  # made between collections; trees and results hold no cycles


@contextmanager
def rare_collections() -> Iterator[None]:
    usual = gc.get_threshold()
    if usual[0] < YOUNG_OBJECTS:
        gc.set_threshold(YOUNG_OBJECTS)
    try:
        yield
    finally:
        if usual[0] < YOUNG_OBJECTS:  # only the outermost puts it back
            gc.set_threshold(*usual)
