"""Messages to protobuf and back, by matching the names in ``pokerth.proto`` to their own."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeAlias, get_args, get_type_hints

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import DecodeError
from msgspec.structs import asdict

from pokernet.protocols.pokerth import messages
from pokernet.protocols.pokerth.codes import GameState, PlayerAction
from pokernet.protocols.pokerth.dialect import Dialect, InvalidMessage, span, within
from pokernet.protocols.pokerth.messages import Message, Version
from pokernet.protocols.pokerth.protobuf import pokerth_pb2

_Envelope: Any = vars(pokerth_pb2)["Envelope"]
_Convert: TypeAlias = Callable[[Any], Any]


def _by_field(limits: dict[str, range]) -> dict[str, range]:
    return {name: allowed for names, allowed in limits.items() for name in names.split()}


# The room counts these from 1, so they need a check only on their way in.
_IDS = _by_field(
    {
        "game_id player_id admin_id dealer_id winner_id request_id": span(1, 2**32 - 1),
        "petition_id proposing_id kick_id who by_whom player_ids seats": span(1, 2**32 - 1),
    }
)
# The desktop client silently drops a message that breaks one of these.
_VALUES = _by_field(
    {
        "card card1 card2 card3": span(0, 51),
        "best_hand": span(0, 6),
        "relative_bet": span(0, messages.MAX_RELATIVE_BET),
        "small_blind": span(1, 10**8),
        "size": span(32, 30_720),
        "max_players": span(2, 10),
        "raise_every_hands raise_every_minutes": span(1, 1000),
        "gui_speed": span(1, 11),
        "delay_between_hands": span(5, 20),
        "action_timeout": span(0, 60),
        "first_small_blind": span(1, 20_000),
        "start_money manual_blinds": span(1, 10**6),
    }
)
_SIZES = _by_field(
    {
        "text": span(1, 128),
        "name nick password server_password": span(1, 64),
        "user_data challenge response verification block encrypted_cards": span(1, 256),
        "session_id avatar_hash": span(16, 16),
        "seat_states": span(0, 10),
        # The client may ask about all the players and spectators of a listing at once.
        "player_ids": span(0, 30),
        "seats": span(2, 10),
        "players results": span(1, 10),
        "best_hand": span(5, 5),
        "manual_blinds": span(0, 30),
        "spectator_ids": span(0, 20),
        "statistics": span(1, 32),
    }
)
_FRAME_SIZES = span(0, 384)
_STATES = {state.value: state for state in GameState}
_ACTIONS = {action.value: action for action in PlayerAction}


class _Layout:
    """
    How the fields of a message class lie in a protobuf message.

    A nested protobuf message that is no field of the class groups some that
    are, and is present when the first of them is.
    """

    def __init__(self, kind: type[Message], descriptor: Descriptor) -> None:
        self._kind = kind
        self._writers: dict[str, _Convert] = {}
        self._readers: dict[str, _Convert] = {}
        self._lists: dict[str, _Convert] = {}
        self._groups: dict[str, _Layout] = {}
        hints = get_type_hints(kind)
        for field in descriptor.fields:
            name = field.name
            if field.message_type and name not in hints:
                self._groups[name] = _Layout(kind, field.message_type)
                continue
            write, read = _converters(field, hints[name])
            # Protobuf itself takes any kind of int, and refuses one that does not fit its field.
            if write is not int:
                self._writers[name] = write
            if kind is messages.GameInfo:
                # It may be out of range on its way in, so that the room can say what is wrong.
                read = _unchecked(field, hints[name])
            (self._lists if field.is_repeated else self._readers)[name] = read
        self._left_out = tuple(hints.keys() - self._readers.keys() - self._lists.keys())
        self._first = descriptor.fields[0].name if descriptor.fields else ""
        is_plain = not (self._left_out or self._writers or self._groups)
        self.write: _Convert = asdict if is_plain else self._convert

    def _convert(self, message: Message) -> dict[str, Any]:
        # Protobuf leaves out a field that is given as None.
        fields = asdict(message)
        for name in self._left_out:
            del fields[name]
        for name, write in self._writers.items():
            if (value := fields[name]) is not None:
                fields[name] = write(value)
        for name, group in self._groups.items():
            if getattr(message, group._first) is not None:
                fields[name] = group.write(message)
        return fields

    def read(self, body: Any) -> Message:
        return self._kind(**self._read_fields(body))

    def _read_fields(self, body: Any) -> dict[str, Any]:
        fields = {
            name: read(getattr(body, name))
            for name, read in self._readers.items()
            if body.HasField(name)
        }
        for name, read in self._lists.items():
            fields[name] = read(getattr(body, name))
        for name, group in self._groups.items():
            if body.HasField(name):
                fields |= group._read_fields(getattr(body, name))
        return fields


def _converters(field: FieldDescriptor, hint: Any) -> tuple[_Convert, _Convert]:
    """The functions that check a field's value on its way out, and on its way in."""
    # Both ``X | None`` and ``tuple[X, ...]`` hold an X.
    kind, *_ = get_args(hint) or [hint]
    write, read = _item_converters(field, kind)
    if not field.is_repeated:
        return write, read
    sizes = _SIZES[field.name]
    return (
        lambda items: list(map(write, within(items, len(items), sizes))),
        lambda items: tuple(map(read, within(items, len(items), sizes))),
    )


def _item_converters(field: FieldDescriptor, kind: type) -> tuple[_Convert, _Convert]:
    if issubclass(kind, Message):
        assert field.message_type is not None
        layout = _Layout(kind, field.message_type)
        return layout.write, layout.read
    if issubclass(kind, IntEnum):
        return int, kind
    if kind is bool:
        return bool, bool
    if kind is int:
        if field.name in _VALUES:
            return (_number_check(_VALUES[field.name]),) * 2
        return int, _number_check(_IDS[field.name]) if field.name in _IDS else int
    sizes = _SIZES[field.name]
    if kind is bytes:
        return (lambda data: within(data, len(data), sizes),) * 2
    # The client's input boxes count characters, though it counts what it receives in bytes.
    return (
        lambda text: within(text, len(text.encode()), sizes),
        lambda text: within(_text(text), len(text), sizes),
    )


def _unchecked(field: FieldDescriptor, hint: Any) -> _Convert:
    kind, *_ = get_args(hint) or [hint]
    return tuple if field.is_repeated else _text if kind is str else kind


def _number_check(allowed: range) -> _Convert:
    return lambda number: within(number, number, allowed)


def _text(value: str | bytes) -> str:
    """The runtime hands over a proto2 string as bytes if it is not UTF-8."""
    if isinstance(value, bytes):
        raise InvalidMessage("text is not UTF-8")
    return value


def _read_move(body: Any) -> messages.MyAction:
    """A move is read without a layout, which is quicker, and the room judges its numbers."""
    state, action = _STATES[body.state], _ACTIONS[body.action]
    return messages.MyAction(body.game_id, state, action, body.relative_bet, body.hand_num)


class Protobuf(Dialect):
    name = "pokerth"
    protocol_version = Version(5, 1)
    # Means 1.1.2. Any other makes that client nag about an update.
    game_version = Version(1, 11)
    carries_private_chat = True
    carries_encrypted_cards = True
    carries_server_password = True
    carries_sitting_out_warning = True
    max_small_blind = 10**8
    max_frame = _FRAME_SIZES[-1]
    action_timeouts = _VALUES["action_timeout"]
    # The client slows its animations to suit this, and misses a turn that comes during one.
    delays_in_play = span(5, 5)

    def __init__(self) -> None:
        self._by_type: dict[int, tuple[str, _Layout]] = {}
        self._by_kind: dict[type[Message], tuple[int, str, _Layout]] = {}
        for field in _Envelope.DESCRIPTOR.fields[1:]:
            kind = getattr(messages, field.message_type.name)
            layout = _Layout(kind, field.message_type)
            self._by_type[field.number - 1] = field.name, layout
            self._by_kind[kind] = field.number - 1, field.name, layout
        self.carries = self._by_kind.keys()

    def encode(self, message: Message) -> bytes:
        number, name, layout = self._by_kind[type(message)]
        try:
            envelope = _Envelope(type=number, **{name: layout.write(message)})
            frame: bytes = envelope.SerializeToString()
        except ValueError as error:
            raise InvalidMessage(str(error)) from error
        return within(frame, len(frame), _FRAME_SIZES)

    def decode(self, frame: bytes) -> Message | None:
        try:
            envelope = _Envelope.FromString(frame)
            if not envelope.HasField("type"):
                raise InvalidMessage("the type is missing")
            if (known := self._by_type.get(envelope.type)) is None:
                return None
            name, layout = known
            body = getattr(envelope, name)
            # A missing body reads as an empty one, which is how the client sends those.
            if not body.IsInitialized():
                raise InvalidMessage("a required field is missing")
            return _read_move(body) if name == "my_action" else layout.read(body)
        except (DecodeError, KeyError, ValueError) as error:
            raise InvalidMessage(str(error)) from error


PROTOBUF = Protobuf()
