import random
from contextlib import suppress
from dataclasses import FrozenInstanceError, fields

import msgpack
import pytest

from protocol.errors import OtherVersion, PeerError
from protocol.limits import MAX_MESSAGE_BYTES, MAX_PAYLOAD_BYTES, MAX_TEXT_LENGTH
from protocol.messages import (
    Answer,
    Cancel,
    Chunk,
    Done,
    Error,
    Failed,
    Hello,
    Inquiry,
    Offer,
    Report,
    Starved,
    Status,
)
from protocol.wire import KINDS, decode, encode

MESSAGES = [
    Starved(0.02),
    Inquiry(),
    Report("0123456789abcdef", 2, 31.5),
    Hello("lab-01"),
    Offer(1, "mspacman", {"language": "astar", "lives": 3, "rate": 0.1, "fruit": True}, "0123abcd"),
    Chunk(2**63 - 1, 1, 60.0, 300.0, b"\x90"),
    Cancel(4),
    Status(8, "alice is logged in"),
    Answer(1, ""),
    Done(4, 0.25, b"\x90"),
    Failed(4, 2, "Traceback"),
    Error("no"),
]
each_message = pytest.mark.parametrize("message", MESSAGES, ids=lambda message: type(message).__name__)


def altered(message, **changes):
    return msgpack.packb({**msgpack.unpackb(encode(message)), **changes})


def test_every_kind_round_trips():
    assert [decode(encode(message)) for message in MESSAGES] == MESSAGES
    assert {type(message) for message in MESSAGES} == set(KINDS.values())


def test_messages_are_frozen():
    with pytest.raises(FrozenInstanceError):
        Cancel(1).ticket = 2


@each_message
def test_a_message_cut_short_or_run_on_is_refused(message):
    wire = encode(message)
    for data in [*(wire[:length] for length in range(len(wire))), wire + b"\0"]:
        with pytest.raises(PeerError):
            decode(data)


@each_message
def test_a_bad_field_is_named(message):
    bad = [
        None,
        True,
        -1,
        float("nan"),
        float("inf"),
        [],
        msgpack.ExtType(1, b""),
        "x" * (MAX_TEXT_LENGTH + 1),
    ]
    for field in fields(message):
        for value in (each for each in bad if (each, field.type) != (True, bool)):
            with pytest.raises(PeerError, match=rf"\.{field.name} must be"):
                decode(altered(message, **{field.name: value}))
    with pytest.raises(PeerError, match="no field 'extra'"):
        decode(altered(message, extra=1))


@each_message
def test_damage_raises_nothing_but_peer_errors(message):
    generator, accepted = random.Random(0), 0
    for _ in range(2000):
        data = bytearray(encode(message))
        data[generator.randrange(len(data))] = generator.randrange(256)
        with suppress(PeerError):
            accepted += type(decode(bytes(data))) is type(message)
    assert 0 < accepted < 2000


def test_another_version_is_told_from_garbage():
    with pytest.raises(OtherVersion):
        decode(altered(Cancel(1), version=99, kind="Novelty"))


@pytest.mark.parametrize("value", [{"a": {}}, {"a": [[]]}, {"a": None}, {b"a": 1}])
def test_options_are_flat(value):
    with pytest.raises(PeerError):
        decode(altered(MESSAGES[1], options=value))


def test_the_size_limit_holds_both_ways():
    fullest = Chunk(2**63 - 1, 2**63 - 1, 1.0, 1.0, bytes(MAX_PAYLOAD_BYTES))
    assert decode(encode(fullest)) == fullest
    with pytest.raises(ValueError, match="16 MiB"):
        encode(Done(1, 1.0, bytes(MAX_MESSAGE_BYTES)))
    with pytest.raises(PeerError, match="16 MiB"):
        decode(bytes(MAX_MESSAGE_BYTES + 1))
