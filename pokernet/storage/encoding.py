"""Records as JSON, by the names in ``fields``."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any, TypeVar

import msgspec
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.preconf.json import make_converter
from msgspec import structs

from pokernet.room.play.events import LoggedEvent
from pokernet.room.play.hand_in_play import Advance, FoldAbsent, Input, OpenTurn, Play, TimeOut
from pokernet.rules.moves import Action, Move
from pokernet.rules.values import Value
from pokernet.storage.fields import EVENT_NAMES, FIELDS

# Each record carries this, so that one which a migration missed is refused and not misread.
RECORD_VERSION = 2

_T = TypeVar("_T")
_EVENT_TYPES = {name: kind for kind, name in EVENT_NAMES.items()}
_INPUT_NAMES: dict[type, str] = {
    OpenTurn: "turn",
    Advance: "advance",
    TimeOut: "time out",
    FoldAbsent: "absent",
}
_INPUT_TYPES = {name: kind for kind, name in _INPUT_NAMES.items()}

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_encode_quickly = msgspec.json.Encoder().encode
_converter = make_converter()


def _register(kind: type[Any], listed: str) -> None:
    stored = {entry.split("=")[-1]: entry.split("=")[0] for entry in listed.split()}
    if issubclass(kind, Value):
        _check_listed(kind, {field.encode_name for field in structs.fields(kind)}, stored.values())
        _converter.register_unstructure_hook(kind, msgspec.to_builtins)
        _converter.register_structure_hook(kind, msgspec.convert)
        return
    _check_listed(kind, {field.name for field in fields(kind)}, stored)
    names: dict[str, Any] = {field: override(rename=name) for field, name in stored.items()}
    write: Any = make_dict_unstructure_fn(kind, _converter, **names)
    read: Any = make_dict_structure_fn(kind, _converter, _cattrs_forbid_extra_keys=True, **names)
    _converter.register_unstructure_hook(kind, write)
    _converter.register_structure_hook(kind, read)


def _check_listed(kind: type, declared: set[str], listed: Iterable[str]) -> None:
    if unlisted := declared.symmetric_difference(listed):
        raise TypeError(f"fields.py and {kind.__name__} differ on {', '.join(sorted(unlisted))}")


for _kind, _listed in FIELDS.items():
    _register(_kind, _listed)


def quick_json(value: object) -> str:
    """Much quicker than ``to_json``, but not for users' free text: it refuses lone surrogates."""
    return _encode_quickly(value).decode()


def dump(record: object) -> str:
    if type(record) not in FIELDS:
        raise TypeError(f"fields.py lacks {type(record).__name__}")
    encode = quick_json if isinstance(record, Value) else to_json
    return encode({"v": RECORD_VERSION, **_converter.unstructure(record)})


def load(text: str, kind: type[_T]) -> _T:
    values = json.loads(text)
    if not isinstance(values, dict) or values.pop("v", None) != RECORD_VERSION:
        raise ValueError("the record has another version")
    return _converter.structure(values, kind)


def dump_log(log: Sequence[LoggedEvent]) -> str:
    return quick_json([(EVENT_NAMES[type(event)], event) for event in log])


def load_log(text: str) -> tuple[LoggedEvent, ...]:
    return tuple(_converter.structure(each, _EVENT_TYPES[name]) for name, each in json.loads(text))


def dump_inputs(inputs: Sequence[Input]) -> str:
    """One of these is written for every move, so each input is a short array."""
    return quick_json(list(map(_flatten, inputs)))


def load_inputs(text: str) -> list[Input]:
    return [_inflate(entry) for entry in json.loads(text)]


def _flatten(given: Input) -> tuple[object, ...]:
    if isinstance(given, Play):
        return "play", given.seat, given.move.action, given.move.to, given.turn
    return (_INPUT_NAMES[type(given)],)


def _inflate(entry: list[Any]) -> Input:
    match entry:
        case ["play", seat, action, to, turn]:
            return Play(seat, Move(Action(action), to), turn)
        case [name] if name in _INPUT_TYPES:
            given: Input = _INPUT_TYPES[name]()
            return given
    raise ValueError(f"unknown journal entry {entry[:1]}")
