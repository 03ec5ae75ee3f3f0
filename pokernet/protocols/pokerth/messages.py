"""
What client and server say to each other, whatever the dialect.

A field that one dialect lacks has a default, and that dialect leaves it out.
"""

from pokernet.protocols.pokerth import codes as c
from pokernet.rules.values import Value

MAX_BLOCK_BYTES = 256
MAX_RELATIVE_BET = 10**7


class Message(Value, frozen=True):
    """A message, or a part of one."""


class AboutGame(Message, frozen=True):
    """A message that begins by naming its game."""

    game_id: int


# Parts of messages


class Version(Message, frozen=True):
    major: int
    minor: int


class GameInfo(Message, frozen=True):
    name: str
    game_type: c.GameType
    max_players: int
    raise_mode: c.RaiseMode
    end_raise_mode: c.EndRaiseMode
    gui_speed: int
    delay_between_hands: int
    action_timeout: int
    first_small_blind: int
    start_money: int
    raise_every_hands: int | None = None
    raise_every_minutes: int | None = None
    end_raise_value: int = 0
    manual_blinds: tuple[int, ...] = ()
    allow_spectators: bool = True


class PlayerResult(Message, frozen=True):
    """
    One player's part in a showdown.

    ``best_hand`` indexes the hole cards, then the board. ``money_won`` is gross.
    """

    player_id: int
    card1: int
    card2: int
    best_hand: tuple[int, ...]
    money_won: int
    money: int
    cards_value: int = 0


class PlayerAllIn(Message, frozen=True):
    player_id: int
    card1: int
    card2: int


class PlayerMoney(Message, frozen=True):
    player_id: int
    money: int


class Statistic(Message, frozen=True):
    type: c.StatisticType
    value: int


# Logging in


class Announce(Message, frozen=True):
    protocol_version: Version
    game_version: Version
    beta_revision: int
    server_type: c.ServerType
    num_players: int


class Init(Message, frozen=True):
    """A login. ``user_data`` opens a SCRAM exchange or, beside a ``nick``, is a clear password."""

    version: Version
    build_id: int
    login: c.Login
    session_id: bytes | None = None
    server_password: str | None = None
    nick: str | None = None
    user_data: bytes | None = None
    avatar_hash: bytes | None = None


class AuthChallenge(Message, frozen=True):
    challenge: bytes


class AuthResponse(Message, frozen=True):
    response: bytes


class AuthVerification(Message, frozen=True):
    verification: bytes


class InitAck(Message, frozen=True):
    session_id: bytes
    player_id: int
    avatar_hash: bytes | None = None
    rejoin_game_id: int | None = None


class Error(Message, frozen=True):
    reason: c.ErrorReason


class TimeoutWarning(Message, frozen=True):
    reason: c.TimeoutReason
    remaining_seconds: int


class ResetTimeout(Message, frozen=True):
    pass


# Avatars, which travel both ways


class AvatarRequest(Message, frozen=True):
    request_id: int
    avatar_hash: bytes


class AvatarHeader(Message, frozen=True):
    request_id: int
    avatar_type: c.AvatarType
    size: int


class AvatarData(Message, frozen=True):
    request_id: int
    block: bytes


class AvatarEnd(Message, frozen=True):
    request_id: int


class UnknownAvatar(Message, frozen=True):
    request_id: int


# The lobby


class PlayerList(Message, frozen=True):
    player_id: int
    notification: c.Presence


class GameListNew(AboutGame, frozen=True):
    mode: c.GameMode
    is_private: bool
    player_ids: tuple[int, ...]
    admin_id: int
    info: GameInfo
    spectator_ids: tuple[int, ...] = ()


class GameListUpdate(AboutGame, frozen=True):
    mode: c.GameMode


class GameListPlayerJoined(AboutGame, frozen=True):
    player_id: int


class GameListPlayerLeft(AboutGame, frozen=True):
    player_id: int


class GameListAdminChanged(AboutGame, frozen=True):
    admin_id: int


class GameListSpectatorJoined(AboutGame, frozen=True):
    player_id: int


class GameListSpectatorLeft(AboutGame, frozen=True):
    player_id: int


class PlayerInfoRequest(Message, frozen=True):
    player_ids: tuple[int, ...]


class PlayerInfoReply(Message, frozen=True):
    """Who has an id. Without a ``name``, the player is unknown."""

    player_id: int
    name: str | None = None
    is_human: bool = True
    rights: c.Rights = c.Rights.NORMAL
    avatar_type: c.AvatarType | None = None
    avatar_hash: bytes | None = None


class SubscriptionRequest(Message, frozen=True):
    action: c.Subscription


class Statistics(Message, frozen=True):
    statistics: tuple[Statistic, ...]


# Chat


class ChatRequest(Message, frozen=True):
    """To a game, to a player or, with neither, to the lobby."""

    text: str
    game_id: int | None = None
    player_id: int | None = None


class Chat(Message, frozen=True):
    type: c.ChatType
    text: str
    game_id: int | None = None
    player_id: int | None = None


class ChatReject(Message, frozen=True):
    text: str


class Dialog(Message, frozen=True):
    text: str


# Joining and leaving a game


class JoinExistingGame(AboutGame, frozen=True):
    password: str | None = None
    auto_leave: bool = False
    spectate: bool = False


class JoinNewGame(Message, frozen=True):
    info: GameInfo
    password: str | None = None
    auto_leave: bool = False


class RejoinGame(AboutGame, frozen=True):
    auto_leave: bool = False


class JoinGameAck(AboutGame, frozen=True):
    are_you_admin: bool
    info: GameInfo
    spectate: bool = False


class JoinGameFailed(AboutGame, frozen=True):
    reason: c.JoinFailure


class GamePlayerJoined(AboutGame, frozen=True):
    player_id: int
    is_admin: bool


class GamePlayerLeft(AboutGame, frozen=True):
    player_id: int
    reason: c.LeftReason


class GameSpectatorJoined(AboutGame, frozen=True):
    player_id: int


class GameSpectatorLeft(AboutGame, frozen=True):
    player_id: int
    reason: c.LeftReason


class GameAdminChanged(AboutGame, frozen=True):
    admin_id: int


class RemovedFromGame(AboutGame, frozen=True):
    reason: c.RemovedReason


class KickPlayer(AboutGame, frozen=True):
    player_id: int


class LeaveGame(AboutGame, frozen=True):
    pass


class InvitePlayer(AboutGame, frozen=True):
    player_id: int


class InviteNotify(AboutGame, frozen=True):
    who: int
    by_whom: int


class RejectInvitation(AboutGame, frozen=True):
    reason: c.DeclineReason


class RejectNotify(AboutGame, frozen=True):
    player_id: int
    reason: c.DeclineReason


# Starting and ending a game


class StartEvent(AboutGame, frozen=True):
    type: c.StartType = c.StartType.START
    fill_with_computers: bool = False


class StartEventAck(AboutGame, frozen=True):
    pass


class GameStart(AboutGame, frozen=True):
    """The start of a game. ``seats`` are player ids, clockwise."""

    dealer_id: int
    seats: tuple[int, ...]


class GameStartRejoin(AboutGame, frozen=True):
    """
    A game under way.

    ``hand_num`` hands are over; the dealer and the stacks are those of the next.
    """

    dealer_id: int
    hand_num: int
    players: tuple[PlayerMoney, ...]


class EndOfGame(AboutGame, frozen=True):
    winner_id: int


# A hand


class HandStart(AboutGame, frozen=True):
    """The cards are plain, encrypted or, for a spectator, missing."""

    small_blind: int
    card1: int | None = None
    card2: int | None = None
    encrypted_cards: bytes | None = None
    seat_states: tuple[c.SeatState, ...] = ()
    dealer_id: int | None = None


class PlayersTurn(AboutGame, frozen=True):
    player_id: int
    state: c.GameState


class MyAction(AboutGame, frozen=True):
    """A client's move. ``relative_bet`` is the chips that this move adds, a call included."""

    state: c.GameState
    action: c.PlayerAction
    relative_bet: int
    hand_num: int = 0


class ActionRejected(AboutGame, frozen=True):
    state: c.GameState
    action: c.PlayerAction
    relative_bet: int
    reason: c.Rejection


class ActionDone(AboutGame, frozen=True):
    """
    A move made.

    ``total_bet`` is the player's on this street, and ``highest_set`` the largest such.
    """

    player_id: int
    state: c.GameState
    action: c.PlayerAction
    total_bet: int
    money: int
    highest_set: int
    minimum_raise: int


class DealFlop(AboutGame, frozen=True):
    card1: int
    card2: int
    card3: int


class DealTurn(AboutGame, frozen=True):
    card: int


class DealRiver(AboutGame, frozen=True):
    card: int


class AllInShowCards(AboutGame, frozen=True):
    players: tuple[PlayerAllIn, ...]


class EndOfHandShowCards(AboutGame, frozen=True):
    results: tuple[PlayerResult, ...]


class EndOfHandHideCards(AboutGame, frozen=True):
    player_id: int
    money_won: int
    money: int


class ShowMyCards(Message, frozen=True):
    pass


class AfterHandShowCards(Message, frozen=True):
    result: PlayerResult


# Voting a player out


class AskKick(AboutGame, frozen=True):
    player_id: int


class AskKickDenied(AboutGame, frozen=True):
    player_id: int
    reason: c.KickDenial


class StartPetition(AboutGame, frozen=True):
    petition_id: int
    proposing_id: int
    kick_id: int
    timeout: int
    votes_needed: int


class VoteKick(AboutGame, frozen=True):
    petition_id: int
    vote: bool


class VoteKickReply(AboutGame, frozen=True):
    petition_id: int
    reply: c.VoteReply


class PetitionUpdate(AboutGame, frozen=True):
    petition_id: int
    votes_against: int
    votes_in_favour: int
    votes_needed: int


class EndPetition(AboutGame, frozen=True):
    petition_id: int
    votes_against: int
    votes_in_favour: int
    kicked: bool
    reason: c.PetitionEnd


# Reports and moderation


class ReportAvatar(Message, frozen=True):
    player_id: int
    avatar_hash: bytes


class ReportAvatarAck(Message, frozen=True):
    player_id: int
    result: c.ReportResult


class ReportGame(AboutGame, frozen=True):
    pass


class ReportGameAck(AboutGame, frozen=True):
    result: c.ReportResult


class AdminRemoveGame(AboutGame, frozen=True):
    pass


class AdminRemoveGameAck(AboutGame, frozen=True):
    result: c.RemoveResult


class AdminBanPlayer(Message, frozen=True):
    player_id: int


class AdminBanPlayerAck(Message, frozen=True):
    player_id: int
    result: c.BanResult
