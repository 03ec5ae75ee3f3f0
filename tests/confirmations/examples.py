"""A use of every command that succeeds, under the name of the scene that it needs."""

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from tests.protocols.pokerth.samples import GAME_INFO

VALUE = "ab" * 32

TEXT = {
    "logged_out": ["LOGIN USERNAME=ann", "REGISTER USERNAME=ann PASSWORD=top-secret"],
    "lobby": [
        *("HELP", "PING", "QUIT", "LOGOUT", "LIST_USERS", "GET_MESSAGE_COUNT", "GET_NEXT_MESSAGE"),
        *("CHECK_USERNAME USERNAME=eve", "CHANGE_USERNAME USERNAME=eve"),
        *("SEND_MESSAGE TYPE=GLOBAL TEXT=hi", "GET_HANDS", "GET_STANDINGS", "GET_HIGHSCORES"),
        "GET_PAST",
        *("GET_LOBBY_LIST", "GET_LOBBY_STATUS ID=1", "CREATE_LOBBY", "JOIN_LOBBY ID=1"),
        *("WATCH ID=1", "DECLINE ID=1", "CREATE_TOURNAMENT", "GET_TOURNAMENT_LIST"),
    ],
    "admin": [
        "CHANGE_PASSWORD OLD_PASSWORD=top-secret NEW_PASSWORD=new-secret",
        "CLEAR_HIGHSCORES",
    ],
    "hosting": [
        *("LEAVE_LOBBY", "START_GAME ID=1", "ADD_BOT", "INVITE USERNAME=cat"),
        *("KICK USERNAME=bob", "MAKE_ADMIN USERNAME=bob"),
    ],
    "playing": [
        *("GET_GAME_STATE", "WAIT_TURN", "FOLD", "CALL", "RAISE AMOUNT=20", "ALL_IN", "SIT_OUT"),
        *("VOTE_KICK USERNAME=cat", "BREAK", "LEAVE_LOBBY"),
    ],
    "promised": [f"CONTRIBUTE VALUE={VALUE}", "GET_DEAL"],
    "on_the_flop": ["CHECK", "BET AMOUNT=20"],
    "hand_paid": ["SHOW_CARDS"],
    "sitting_out": ["SIT_IN"],
    "break_called": ["RESUME"],
    "voting": ["VOTE KICK=true"],
    "cash": ["ADD_CHIPS AMOUNT=100", "SET_BLINDS SMALL_BLIND=20", "END_GAME", "GET_LEDGER"],
    "cash_unstarted": ["START_GAME ID=1", "ADJUST USERNAME=bob AMOUNT=-100"],
    "asked": ["APPROVE USERNAME=bob", "REFUSE USERNAME=bob"],
    "seat_absent": ["CLAIM ID=1 USERNAME=cat"],
    "house_rules": [
        *("CHANGE_SETTINGS RABBIT=true", "BOMB_POT", "STRADDLE ON=true", "PICK_GAME VARIANT=PLO"),
    ],
    "all_in": ["RUN_TWICE AGREE=true"],
    "hand_with_rabbit": ["RABBIT"],
    "watching_cash": ["JOIN_LOBBY ID=1 BUY_IN=1000"],
    "planned": ["JOIN_TOURNAMENT ID=1", "GET_TOURNAMENT ID=1", "CANCEL_TOURNAMENT ID=1"],
    "entered": ["LEAVE_TOURNAMENT", "START_TOURNAMENT ID=1", "REMOVE_ENTRANT ID=1 USERNAME=bob"],
    "started": ["PAUSE_TOURNAMENT ID=1", "BREAK_TOURNAMENT ID=1"],
    "scheduled": ["EDIT_TOURNAMENT ID=1 CHIPS=500"],
    "final_table": ["PROPOSE_DEAL KIND=ICM"],
    "deal_proposed": ["ACCEPT_DEAL", "DECLINE_DEAL"],
    "paused": ["RESUME_TOURNAMENT ID=1"],
    "busted": ["REBUY"],
    "entry_closed": ["ADD_ON"],
}


def _each(kinds, **fields):
    return [(kind, fields) for kind in kinds.split()]


PAGE = "https://club.example/"

WEB = {
    "admin_of_club": [
        *_each("admin_members admin_players admin_tables admin_games admin_download"),
        ("admin_read_list", {"text": "eve"}),
        ("admin_invite", {"text": "eve", "page": PAGE}),
        ("admin_reset", {"account": 2, "page": PAGE}),
        ("admin_rename", {"account": 2, "name": "eve"}),
        ("admin_promote", {"account": 2, "admin": True}),
        ("admin_remove", {"account": 2}),
        ("admin_kick", {"name": "bob"}),
        ("admin_ban", {"kind": "name", "target": "bob"}),
        ("admin_unban", {"kind": "name", "target": "fay"}),
        ("admin_announce", {"text": "hi"}),
        ("admin_pause", {"paused": True}),
        ("admin_close_table", {"table": 1}),
        ("admin_close_tournament", {"tournament": 2}),
        ("admin_void", {"game": 1, "void": True}),
    ],
    "logged_out": [("login", {"name": "ann"})],
    "lobby": [
        *_each("ping logout standings hands list_settings kept_tables create create_tournament"),
        *_each("move_login my_games my_results last_cash_game looking"),
        *_each("join watch decline", table=1),
        ("my_hands", {"game": 1}),
        ("estimate", {"players": 9, "levels": "10/20,20/40", "level_minutes": 10}),
        ("say", {"text": "hi"}),
        ("set_avatar", {"image": "R0lGODlh" * 8}),
        ("get_avatar", {"avatar": "0" * 32}),
        ("whisper", {"player": 2, "text": "hi"}),
        ("set_password", {"password": "top-secret"}),
    ],
    "in_league": [
        *_each("list_leagues admin_unplaced_nights"),
        *_each("show_league admin_league_csv", league="Spring"),
        *_each("show_night admin_put_night admin_take_out_night", league="Spring", game=1),
        ("create_tournament", {"league": "Spring"}),
        ("admin_save_league", {"league": "Spring", "points": "neau"}),
        ("admin_remove_league", {"league": "Autumn"}),
        ("admin_adjust_points", {"league": "Spring", "name": "ann", "points": "5", "reason": "hi"}),
        ("admin_give_row_back", {"league": "Spring", "name": "ann"}),
    ],
    "offered_admin": [("become_admin", {"key": "key"})],
    "invited_by_link": [("check_link", {"link": "key"})],
    "hosting": [
        *_each("leave start add_computer invite_key renew_link"),
        *_each("kick hand_over", player=2),
        ("invite", {"name": "cat"}),
    ],
    "playing": [
        *_each("own_hand all_in_chances sit_out cancel_show pause"),
        ("move", {"turn": 1, "action": "call"}),
        ("propose_kick", {"player": 3}),
    ],
    "promised": [("contribute", {"value": VALUE})],
    "hand_paid": [*_each("show last_hand"), *_each("replay_hand share_hand", hand=1)],
    "hand_shared": [("shared_hand", {"key": "key"})],
    "sitting_out": _each("sit_in"),
    "break_called": _each("resume"),
    "voting": [("vote", {"petition": 1, "kick": True})],
    "cash": [
        *_each("end_game ledger"),
        ("chips_on_offer", {"table": 1}),
        ("add_chips", {"amount": 100}),
        ("set_blinds", {"small_blind": 20}),
    ],
    "cash_with_account": _each("keep_game"),
    "between_nights": [
        ("regular_games", {"own_key": VALUE}),
        *_each("regular_game tab open_night", table=1),
        ("set_removed", {"table": 1, "person": 1, "removed": True}),
        ("tick_off", {"table": 1, "payer": 0, "payee": 1, "amount": 5, "notes": 0}),
        ("merge", {"game": 1, "person": 1, "into": 0, "notes": 0}),
    ],
    "merged": [("undo", {"game": 1, "number": 0, "notes": 1}), ("delete_game", {"table": 1})],
    "house_rules": [
        ("change_settings", {"rabbit": True}),
        ("bomb_pot", {}),
        ("straddle", {"on": True}),
        ("standing_answer", {"run_twice": "always"}),
        ("pick_game", {"variant": "PLO"}),
    ],
    "all_in": [("run_twice", {"agree": True})],
    "hand_with_rabbit": _each("rabbit"),
    "cash_unstarted": [("start", {}), ("adjust", {"player": 2, "amount": -100})],
    "asked": [("answer", {"name": "bob", "agree": True})],
    "seat_absent": [("claim", {"table": 1, "name": "cat"})],
    "watching_cash": [("join", {"table": 1, "buy_in": 1000})],
    "planned": _each("tournament tournament_link join_tournament cancel_tournament", tournament=1),
    "entered": [
        *_each("leave_tournament start_tournament", tournament=1),
        ("remove_entrant", {"tournament": 1, "name": "bob"}),
    ],
    "started": [
        *_each("pause_tournament break_tournament", tournament=1),
        ("watch_tournament", {"tournament": 1, "table": 1}),
    ],
    "scheduled": [
        *_each("edit_tournament", tournament=1, chips=500),
        *_each("tournament_calendar tournament_league", tournament=1),
        *_each("my_tournaments"),
    ],
    "final_table": _each("propose_deal", kind="icm"),
    "deal_proposed": [*_each("deal_on_offer"), *_each("answer_deal", agree=True)],
    "paused": _each("resume_tournament", tournament=1),
    "busted": _each("rebuy offers"),
    "entry_closed": _each("add_on"),
}

POKERTH = {
    "logged_out": [m.Init(m.Version(5, 1), 0, c.Login.UNAUTHENTICATED, nick="ann")],
    "lobby": [
        m.PlayerInfoRequest((2,)),
        m.AvatarRequest(1, bytes(16)),
        m.SubscriptionRequest(c.Subscription.UNSUBSCRIBE),
        m.ChatRequest("hi"),
        m.ResetTimeout(),
        m.JoinNewGame(GAME_INFO),
        m.JoinExistingGame(1),
        m.RejectInvitation(1, c.DeclineReason.BUSY),
        m.ReportGame(1),
    ],
    "admin": [m.ReportAvatar(2, bytes(16)), m.AdminRemoveGame(1), m.AdminBanPlayer(2)],
    "hosting": [m.LeaveGame(1), m.KickPlayer(1, 2), m.InvitePlayer(1, 3), m.StartEvent(1)],
    "starting": [m.StartEventAck(1)],
    "playing": [m.MyAction(1, c.GameState.PREFLOP, c.PlayerAction.FOLD, 0), m.AskKick(1, 3)],
    "left": [m.RejoinGame(1)],
    "hand_paid": [m.ShowMyCards()],
    "voting": [m.VoteKick(1, 1, True)],
}

CHAT = {
    "lobby": ["/help", "/commands", "/tournaments"],
    "hosting": ["/computer", "/host bob"],
    "playing": ["/away", "/break"],
    "sitting_out": ["/back"],
    "break_called": ["/resume"],
    "cash": ["/add 100", "/ledger", "/blinds 20", "/remove bob", "/end"],
    "cash_sitting_out": ["/post"],
    "cash_unstarted": ["/start", "/adjust bob -100"],
    "asked": ["/approve bob", "/refuse bob"],
    "seat_absent": ["/claim cat"],
    "house_rules": ["/set rabbit on", "/bomb", "/straddle", "/twice never", "/pick PLO"],
    "hand_with_rabbit": ["/rabbit"],
    "watching_cash": ["/sit"],
    "waiting_for_chair": ["/unlist"],
    "planned": ["/register 1", "/clock 1"],
    "entered": ["/unregister"],
    "final_table": ["/deal icm"],
    "busted": ["/rebuy"],
    "entry_closed": ["/addon"],
}

# A body of None makes a GET.
OPERATOR = {
    "admin": [
        *[(path, None) for path in ("/status", "/players", "/tables", "/tournaments", "/bans")],
        ("/kick", {"name": "bob"}),
        ("/ban", {"kind": "name", "target": "bob"}),
        ("/unban", {"kind": "name", "target": "eve"}),
        ("/announce", {"text": "hi"}),
        ("/checkpoint", {}),
        ("/close", {"table": 1}),
    ],
    "playing": [("/pause", {}), ("/resume", {})],
    "watching_cash": [("/drain", {})],
}
