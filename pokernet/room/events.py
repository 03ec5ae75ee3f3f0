"""All that a protocol hears from the room."""

from pokernet.room.basics import news
from pokernet.room.basics.house_rules import Choices
from pokernet.room.basics.news import IListener
from pokernet.room.basics.notices import Announcement, Answer, Notice, What
from pokernet.room.lobby.tournament_views import EntryEnded
from pokernet.room.lobby.waiting_lists import Listed
from pokernet.room.people.events import (
    AvatarChanged,
    PlayerArrived,
    PlayerGone,
    PlayerRenamed,
    Reaction,
    Said,
    Scope,
)
from pokernet.room.play.commitments import DealCommitted
from pokernet.room.play.events import (
    GameEnded,
    GameEvent,
    GameStarted,
    HandStarted,
    HoleCardsDealt,
    NextBlinds,
    Placed,
    PresenceChanged,
    RabbitSeen,
    SeatsChanged,
    TimedOut,
    TurnOpened,
)
from pokernet.room.play.question import Answered, QuestionAsked, QuestionClosed
from pokernet.room.play.scores import ScoresChanged
from pokernet.room.tables.cash_events import CashStatus, Chair, LedgerAsked, LedgerClosed, WaitEnded
from pokernet.room.tables.events import (
    Admitted,
    AsksChanged,
    BreakChanged,
    Departure,
    HoldsChanged,
    HostChanged,
    InvitationDeclined,
    Invited,
    Joined,
    Left,
    LinkRenewed,
    PetitionEnded,
    PetitionOpened,
    PetitionUpdated,
    PlaceFreed,
    PlaceTaken,
    PlayNews,
    Removed,
    Reopened,
    SettingsChanged,
    Starting,
    StartOverdue,
    TableChange,
    TableChanged,
)
from pokernet.room.tables.status import Break, Hold, PetitionEnd, Tally
from pokernet.room.tables.table import Table
from pokernet.rules.events import (
    Acted,
    BetReturned,
    BoardDealt,
    BountyPaid,
    CardsShown,
    Forced,
    HandEnded,
    HandsTabled,
    Made,
    OneCardShown,
    Posted,
    ShownHand,
    Street,
)

News = news.News[Table]
