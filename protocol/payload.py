"""The trials in a `Chunk` and the results in a `Done`, which a server passes along unopened.

trials:  [[tree, ...], [[[tree's index, ...], seed, flags, changes], ...]]
results: [[[score, counters, cases, marks], ...], ...], with an outcome for each program of each trial
"""

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

import msgpack

from protocol.errors import PeerError
from protocol.limits import MAX_CHUNK_TRIALS, MAX_FLAGS, MAX_TEXT_LENGTH
from protocol.wire import is_count, unpack

REMEMBERED_NODES = 50_000
ARRAY_HEADER_BYTES = 5
FULL_CHUNK_BYTES = 2**20  # far below a message's limit, because unpacked trees take twenty times the room


class Node(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def arity(self) -> int: ...
    @property
    def value(self) -> bool | int | float | None: ...  # set for a constant alone


type Tree = Sequence[Node]  # in prefix order
type Trial = tuple[Sequence[Tree], int, int, str]  # programs, seed, flags, and changes to the settings
type Outcome = tuple[float, Mapping[str, int], Sequence[float], bytes]


def _array_header(length: int) -> bytes:
    return msgpack.Packer(buf_size=8).pack_array_header(length)


def pack_array(packed_items: Sequence[bytes]) -> bytes:
    return _array_header(len(packed_items)) + b"".join(packed_items)


def count_results(packed: bytes) -> int:
    """Read only the length of an array."""
    unpacker = msgpack.Unpacker(read_size=ARRAY_HEADER_BYTES)
    unpacker.feed(packed[:ARRAY_HEADER_BYTES])
    return unpacker.read_array_header()


class _PackedNodes(dict[Node, bytes]):
    """What each node adds to its tree's nested form, which is just these in prefix order."""

    def __init__(self) -> None:
        self._pack = msgpack.Packer().pack

    def __missing__(self, node: Node) -> bytes:
        if type(node.value) is float and not node.value.is_integer():
            if len(self) > REMEMBERED_NODES:
                self.clear()
            return self.setdefault(node, self._pack(node.value))
        if node.value is not None:
            return self._pack(node.value)  # not kept: 0, 0.0, -0.0 and False are one key
        self[node] = _array_header(1 + node.arity) + self._pack(node.name)
        return self[node]


_PACKED_NODES = _PackedNodes()


def pack_tree(tree: Tree) -> bytes:
    """Return the msgpack of `[name, *children]`, in which a constant is a bare value."""
    return b"".join(map(_PACKED_NODES.__getitem__, tree))


def pack_trials(trials: Iterable[Trial]) -> bytes:
    """Pack trials, each distinct tree once, and leave out those that come after the chunk is full."""
    places: dict[bytes, int] = {}
    rows, size = [], 0
    for programs, seed, flags, changes in trials:
        indices = []
        for packed in map(pack_tree, programs):
            if packed not in places:
                places[packed] = len(places)
                size += len(packed)
            indices.append(places[packed])
        rows.append((indices, operator.index(seed), int(flags), changes))
        size += len(changes)
        if size >= FULL_CHUNK_BYTES:
            break
    return pack_array([pack_array(list(places)), msgpack.packb(rows)])


def unpack_trials(data: bytes) -> tuple[list[Any], list[tuple[list[int], int, int, str]]]:
    """Return the nested trees, which only their language can check, and the trials that index them."""
    trees, rows = _items(unpack(data, "trials", max_map_len=0), "trials", 2, 2)
    _items(trees, "trials.trees", 1, 2 * MAX_CHUNK_TRIALS)
    for row in _items(rows, "trials.rows", 1, MAX_CHUNK_TRIALS):
        indices, seed, flags, changes = _items(row, "trial", 4, 4)
        for index in _items(indices, "trial.programs", 1, 2):
            if type(index) is not int or not 0 <= index < len(trees):
                raise PeerError("trial.programs must index the chunk's trees")
        if not is_count(seed):
            raise PeerError("trial.seed must be a whole number from 0 to 2**63 - 1")
        if type(flags) is not int or not 0 <= flags < MAX_FLAGS:
            raise PeerError(f"trial.flags must be a whole number below {MAX_FLAGS}")
        if type(changes) is not str or len(changes) > MAX_TEXT_LENGTH:
            raise PeerError(f"trial.changes must be text of at most {MAX_TEXT_LENGTH:,} characters")
    return trees, rows


def plain_result(outcomes: Iterable[Outcome], programs: Sequence[Tree]) -> list[Any]:
    """Return a result in the built-in types that msgpack takes, checked as its receiver will check it."""
    result = [
        [float(score), _plain_counters(counters), list(map(float, cases)), bytes(marks)]
        for score, counters, cases, marks in outcomes
    ]
    _check_result(result, programs)
    return result


def unpack_results(data: bytes, trials: Sequence[Sequence[Any]]) -> list[list[Outcome]]:
    """Return the results of the first one or more of `trials`."""
    results = _items(unpack(data, "results"), "results", 1, len(trials))
    for result, trial in zip(results, trials, strict=False):
        _check_result(result, trial[0])
    return results


def _plain_counters(counters: Mapping[str, int]) -> dict[str, int]:
    return {name: operator.index(count) for name, count in counters.items()} if counters else {}


def _check_result(result: object, programs: Sequence[Tree]) -> None:
    if type(result) is not list or len(result) != len(programs):
        raise PeerError("result must have one outcome for each program")
    for outcome, program in zip(result, programs, strict=False):
        score, counters, cases, marks = _items(outcome, "outcome", 4, 4)
        if not _is_score(score):
            raise PeerError("outcome.score must be a float")
        if type(counters) is not dict or not all(map(_is_counter, counters.items())):
            raise PeerError("outcome.counters must map names to whole numbers")
        if type(cases) is not list or not all(map(_is_score, cases)):
            raise PeerError("outcome.cases must be floats")
        if type(marks) is not bytes or len(marks) not in (0, len(program)):
            raise PeerError("outcome.marks must be empty, or one byte for each node")


def _is_score(value: object) -> bool:
    return type(value) is float  # NaN too, which ranks last


def _is_counter(item: tuple[object, object]) -> bool:
    return type(item[0]) is str and type(item[1]) is int


def _items(value: object, what: str, least: int, most: int) -> list[Any]:
    if type(value) is not list or not least <= len(value) <= most:
        wanted = f"{least}" if least == most else f"{least} to {most:,}"
        raise PeerError(f"{what} must be an array of {wanted} items")
    return value
