"""A trial's mark and terms as the one number that travels: 1 to mark, 2 to check, 4 to forgive, 8 for each stage."""

from collections.abc import Iterable
from itertools import product

from gp.problem import STAGES, Terms, Trial
from protocol.payload import pack_trials

_BITS = list(product((False, True), repeat=3))
MEANINGS = [(mark, Terms(stage, check, forgive)) for stage in STAGES for forgive, check, mark in _BITS]
_FLAGS = {terms[:3]: flags for flags, (mark, terms) in enumerate(MEANINGS) if not mark}


def packed(trials: Iterable[Trial]) -> bytes:
    return pack_trials(
        (programs, seed, _FLAGS[terms[:3]] + mark, terms.changes) for programs, seed, mark, terms in trials
    )
