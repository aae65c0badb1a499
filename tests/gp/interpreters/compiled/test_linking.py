import numpy as np
import pytest
from numba import njit

from emulator.records import blank, layout
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.linking import call_for_int

BOX = layout(number=np.int64)


def halve(box):
    if box.number % 2:
        raise ValueError("odd")
    box.number //= 2
    return box.number


@njit
def twice(address, box):
    return call_for_int(address, (box,)) + call_for_int(address, (box,))


def test_a_kernel_called_by_address_shares_its_records_and_passes_on_its_errors():
    kernel, box = CachedKernel(halve), blank(BOX)
    box.number = 12
    assert (twice(kernel.address(BOX), box), box.number) == (9, 3)
    with pytest.raises(ValueError, match="odd"):
        twice(kernel.address(BOX), box)
