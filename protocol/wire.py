"""A message's msgpack form: one map, with its version, its kind and its fields."""

import itertools
import math
from collections.abc import Callable
from dataclasses import fields
from typing import Any, get_args

import msgpack

from protocol.errors import OtherVersion, PeerError
from protocol.limits import MAX_MESSAGE_BYTES, MAX_OPTIONS, MAX_TEXT_LENGTH, VERSION
from protocol.messages import Message, Options, Reply, Request

MAX_MAPS = 2  # the message itself and an offer's options


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**63


def _is_duration(value: object) -> bool:
    return (type(value) is float or type(value) is int) and 0 <= value < math.inf


def _is_text(value: object) -> bool:
    return type(value) is str and len(value) <= MAX_TEXT_LENGTH


def _is_options(value: object) -> bool:
    return type(value) is dict and all(
        _is_text(name) and (_is_text(option) or type(option) in (int, float, bool))
        for name, option in value.items()
    )


RULES: dict[Any, tuple[Callable[[object], bool], str]] = {
    int: (is_count, "a whole number from 0 to 2**63 - 1"),
    float: (_is_duration, "a finite number, 0 or more"),
    str: (_is_text, f"text of at most {MAX_TEXT_LENGTH:,} characters"),
    bool: (lambda value: type(value) is bool, "a boolean"),
    bytes: (lambda value: type(value) is bytes, "bytes"),
    Options: (_is_options, "a map from names to text, numbers and booleans"),
}
KINDS = {kind.__name__: kind for side in (Request, Reply) for kind in get_args(side.__value__)}
FIELDS = {name: {field.name: RULES[field.type] for field in fields(kind)} for name, kind in KINDS.items()}


def encode(message: Message) -> bytes:
    data = msgpack.packb({"version": VERSION, "kind": type(message).__name__, **vars(message)})
    if len(data) > MAX_MESSAGE_BYTES:
        raise ValueError(_too_large(data))
    return data


def decode(data: bytes) -> Message:
    """Return the message in `data`, or raise `PeerError`."""
    if len(data) > MAX_MESSAGE_BYTES:
        raise PeerError(_too_large(data))
    values = _unpack_map(data)
    version, kind = values.pop("version", None), values.pop("kind", None)
    if not is_count(version):
        raise PeerError("version must be a whole number")
    if version != VERSION:
        raise OtherVersion(f"protocol version {version} met version {VERSION}")
    if type(kind) is not str or kind not in KINDS:
        raise PeerError(f"kind must be one of {', '.join(KINDS)}")
    _check_fields(kind, values)
    return KINDS[kind](**values)


def unpack(data: bytes, what: str, **limits: Any) -> Any:
    try:
        return msgpack.unpackb(data, **limits)
    except msgpack.StackError:
        raise PeerError(f"{what}: nested too deeply") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise PeerError(f"{what}: malformed msgpack ({error})") from None


def _unpack_map(data: bytes) -> dict[str, Any]:
    # Containers are rationed while they are read: a megabyte of empty ones would fill seventy.
    maps = itertools.count(1)

    def ration(value: dict[str, Any]) -> dict[str, Any]:
        if next(maps) > MAX_MAPS:
            raise PeerError("message: nested too deeply")
        return value

    values = unpack(data, "message", max_array_len=0, max_map_len=MAX_OPTIONS, object_hook=ration)
    if type(values) is not dict:
        raise PeerError("message: must be a map")
    return values


def _check_fields(kind: str, values: dict[str, Any]) -> None:
    for name, (holds, wanted) in FIELDS[kind].items():
        if not holds(values.get(name)):
            raise PeerError(f"{kind}.{name} must be {wanted}")
    for name in values:
        if name not in FIELDS[kind]:
            raise PeerError(f"{kind} has no field {name[:40]!r}")


def _too_large(data: bytes) -> str:
    return f"a message of {len(data):,} bytes is over the limit of {MAX_MESSAGE_BYTES // 2**20} MiB"
