"""Every random choice in a run comes from the run's seed and the place where it is needed."""

import hashlib
from enum import StrEnum, auto


class Purpose(StrEnum):
    BREEDING = auto()
    ASSESSMENT = auto()
    DUEL = auto()
    DRAW = auto()  # who meets whom, and coins
    TRAINING = auto()
    TUNING = auto()
    VALIDATION = auto()
    TEST = auto()


def derive(seed: int, purpose: Purpose, *place: int) -> int:
    """Return a 63-bit seed for a place, such as (generation, round, game)."""
    text = " ".join(map(str, (seed, purpose, *place)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1


def game_seeds(seed: int, purpose: Purpose, games: int, generation: int = 0, round_: int = 0) -> list[int]:
    return [derive(seed, purpose, generation, round_, game) for game in range(games)]
