from statistics import fmean

import pytest

from emulator.mspacman.joystick import DELAY_LINE, JOYSTICK, push, reset_joystick
from emulator.mspacman.maze import NO_DIRECTION
from emulator.records import blank


def joystick(lag, sticky):
    made = blank(JOYSTICK)
    reset_joystick(made, 1, lag, sticky)
    return made


@pytest.mark.parametrize("lag", [0, 2, DELAY_LINE - 1])
def test_decisions_arrive_in_order_and_late_by_the_lag(lag):
    late, wanted = joystick(lag, 0.0), [number * 7 % 4 for number in range(100)]
    assert [push(late, each) for each in wanted] == ([NO_DIRECTION] * lag + wanted)[:100]


@pytest.mark.parametrize("sticky", [0.0, 0.25, 1.0])
def test_the_stick_stays_as_it_was_that_often(sticky):
    stiff = joystick(0, sticky)
    assert fmean(stiff.stick == push(stiff, (stiff.stick + 1) % 4) for _ in range(20_000)) == pytest.approx(
        sticky, abs=0.01
    )
