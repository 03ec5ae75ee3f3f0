"""One message of every kind, and ways to damage a frame."""

from enum import IntEnum
from itertools import count
from typing import get_args, get_origin

from hypothesis import strategies as st
from msgspec.structs import fields

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m

GAME_INFO = m.GameInfo(
    name="Friday",
    game_type=c.GameType.NORMAL,
    max_players=4,
    raise_mode=c.RaiseMode.HANDS,
    raise_every_hands=100,
    end_raise_mode=c.EndRaiseMode.DOUBLE,
    gui_speed=4,
    delay_between_hands=5,
    action_timeout=20,
    first_small_blind=10,
    start_money=1000,
)
PARTS = {m.Version, m.GameInfo, m.PlayerResult, m.PlayerAllIn, m.PlayerMoney, m.Statistic}
KINDS = [
    kind
    for kind in m.Message.__subclasses__() + m.AboutGame.__subclasses__()
    if kind not in {*PARTS, m.AboutGame}
]


def _sample(kind, numbers):
    """A value of a type. Its numbers differ, so that two swapped fields would show."""
    if kind is m.GameInfo:
        return GAME_INFO.replace(manual_blinds=(20, 50))
    if get_origin(kind) is tuple:
        return tuple(_sample(get_args(kind)[0], numbers) for _ in range(5))
    if issubclass(kind, m.Message):
        required = [field for field in fields(kind) if field.required]
        return kind(**{field.name: _sample(field.type, numbers) for field in required})
    if issubclass(kind, IntEnum):
        return list(kind)[-1]
    return {int: next(numbers) % 6 + 1, bool: True, str: "Zoë ♠", bytes: bytes(range(16))}[kind]


_SPELLED_OUT = [
    m.Init(m.Version(5, 1), 0, c.Login.GUEST, nick="Guest12345"),
    m.Init(m.Version(5, 1), 0, c.Login.UNAUTHENTICATED, nick="Ann", avatar_hash=bytes(16)),
    m.Init(m.Version(5, 1), 0, c.Login.AUTHENTICATED, user_data=b"n,,n=Ann,r=abc"),
    m.AvatarHeader(1, c.AvatarType.GIF, 2000),
    m.PlayerInfoRequest((7,)),
    m.PlayerInfoReply(7),
    m.PlayerInfoReply(7, "Ann", False, c.Rights.GUEST),
    m.PlayerInfoReply(7, "Ann", True, c.Rights.ADMIN, c.AvatarType.PNG, bytes(16)),
    m.ChatRequest("hello"),
    m.ChatRequest("hello", game_id=3),
    m.Chat(c.ChatType.GAME, "hello", game_id=3, player_id=7),
    m.Chat(c.ChatType.BROADCAST, "hello"),
    m.JoinGameFailed(3, c.JoinFailure.NOT_INVITED),
    m.RemovedFromGame(3, c.RemovedReason.START_FAILED),
    m.HandStart(3, 10, 0, 51),
    m.TimeoutWarning(c.TimeoutReason.INACTIVE_GAME, 60),
]
SAMPLES = _SPELLED_OUT + [
    _sample(kind, count()) for kind in KINDS if kind not in {m.InitAck, *map(type, _SPELLED_OUT)}
]


@st.composite
def mutations(draw, frame):
    """A frame with a few short runs of bytes replaced, dropped or added."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(frame)))
        gone = draw(st.integers(0, 2))
        new = draw(st.binary(min_size=gone, max_size=gone) | st.binary(max_size=2))
        frame = frame[:start] + new + frame[start + gone :]
    return frame
