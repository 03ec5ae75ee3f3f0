"""All that a protocol needs to ask something of the room, and to be refused."""

from pokernet.room.actions.archive import STANDINGS_SHOWN
from pokernet.room.actions.history import GAMES_LISTED, HANDS_LISTED
from pokernet.room.actions.operating import OperatorActions, check_is_admin
from pokernet.room.basics.choosing import check_settings, new_settings
from pokernet.room.basics.rates import Rate, Throttle
from pokernet.room.basics.receipts import Receipt, without_receipt
from pokernet.room.basics.refusals import Reason, Refusal, understood
from pokernet.room.basics.timer import Timer
from pokernet.room.basics.weak import weakly
from pokernet.room.games.breaks import USUAL_BREAK_MINUTES
from pokernet.room.lobby.tournament_plans import Repeat, TournamentPlan
from pokernet.room.people.accounts import Challenge
from pokernet.room.people.addresses import site_of
from pokernet.room.people.avatars import check_image
from pokernet.room.people.credentials import (
    Credentials,
    Guest,
    LoginResult,
    NewAccount,
    Nick,
    Password,
    PasswordLink,
    Remembered,
    Token,
)
from pokernet.room.people.passwords import bad_credentials
from pokernet.room.people.players import Abilities, IConnection
from pokernet.room.records.exports import ExportForm
from pokernet.room.records.games import Period
from pokernet.room.tables.access import check_may_play
