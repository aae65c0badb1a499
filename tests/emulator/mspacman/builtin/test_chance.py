from collections import Counter

import pytest

from emulator.chance import CHANCE, draw_below, draw_bits, seed_chance
from emulator.records import blank


def seeded(seed):
    chance = blank(CHANCE)
    seed_chance(chance, seed)
    return chance


def test_the_stream_is_splitmix64():
    chance = seeded(1234567)
    assert [draw_bits(chance) for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


@pytest.mark.parametrize("seed", [0, 2**63 - 1])
def test_draws_are_even(seed):
    chance = seeded(seed)
    counts = Counter(draw_below(chance, 7) for _ in range(14_000))
    assert counts == pytest.approx(dict.fromkeys(range(7), 2000), rel=0.1)


def test_first_draws_of_neighbouring_seeds_are_even():
    counts = Counter(draw_below(seeded(seed), 4) for seed in range(4000))
    assert counts == pytest.approx(dict.fromkeys(range(4), 1000), rel=0.1)
