from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from twisted.logger import capturedLogs, formatEvent

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.codes import ChatType, GameMode, JoinFailure, RemovedReason
from pokernet.protocols.pokerth.factory import Asn1Factory
from pokernet.room.basics.settings import GameKind, Settings
from pokernet.rules.blinds import Growth, Interval
from tests.room.people import ADMIN
from tests.sweeps import examples

from .clients import PokerTHTestCase
from .samples import GAME_INFO
from .test_login import DIGEST, PICTURE, upload

WORDS = st.text("a ß♠🂡<&", min_size=1, max_size=500).filter(str.strip)
CHIPS = st.integers(1, 10**6)
SETTINGS = st.builds(
    Settings,
    name=st.text("aß♠🂡", min_size=1, max_size=16),
    kind=st.sampled_from([GameKind.NORMAL, GameKind.INVITE_ONLY]),
    seats=st.integers(2, 10),
    chips=CHIPS,
    small_blind=st.integers(1, 20_000),
    raise_every=st.integers(0, 1000),
    interval=st.sampled_from(Interval),
    listed_blinds=st.lists(CHIPS, max_size=30).map(tuple),
    growth=st.sampled_from(Growth),
    blind_step=CHIPS,
    turn_seconds=st.integers(1, 3600),
    hand_delay=st.none() | st.integers(0, 20),
).map(lambda chosen: replace(chosen, chips=max(chosen.chips, 2 * chosen.small_blind)))


class EitherDialect:
    def failure(self, client, request):
        return client.asks(request)[0].reason

    def test_arrivals_renames_and_departures_are_listed(self):
        ann = self.player("Ann")
        ann.news()

        bob = self.person("Bob")
        old_id = bob.player.id
        self.server.wait(self.service.logins.rename(bob.player, "Robert"))
        new_id = bob.player.id
        bob.drops()

        new, left = c.Presence
        self.assertEqual(
            [(entry.player_id, entry.notification) for entry in ann.news()],
            [(old_id, new), (old_id, left), (new_id, new), (new_id, left)],
        )
        self.assertEqual(ann.asks(m.PlayerInfoRequest((old_id,))), [m.PlayerInfoReply(old_id)])

    def test_a_table_is_listed_from_its_first_player_to_its_last(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        cat.news()

        ann.creates("secret")
        bob.joins(1, "secret")
        ann.sends(m.LeaveGame(1))
        bob.sends(m.LeaveGame(1))

        self.assertEqual(
            cat.news(),
            [
                m.GameListNew(1, GameMode.CREATED, True, (), ann.id, GAME_INFO),
                m.GameListPlayerJoined(1, ann.id),
                m.GameListPlayerJoined(1, bob.id),
                m.GameListPlayerLeft(1, ann.id),
                m.GameListAdminChanged(1, bob.id),
                m.GameListPlayerLeft(1, bob.id),
                m.GameListUpdate(1, GameMode.CLOSED),
            ],
        )

    def test_those_at_a_table_hear_who_comes_and_goes(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        bob.asks(m.SubscriptionRequest(c.Subscription.UNSUBSCRIBE))
        self.seat(ann, bob, cat, max_players=4)

        ann.sends(m.KickPlayer(1, cat.id), m.LeaveGame(1))

        self.assertEqual(
            bob.news(),
            [
                m.JoinGameAck(1, False, GAME_INFO),
                m.GamePlayerJoined(1, ann.id, True),
                m.GamePlayerJoined(1, cat.id, False),
                m.GamePlayerLeft(1, cat.id, c.LeftReason.KICKED),
                m.GamePlayerLeft(1, ann.id, c.LeftReason.ON_REQUEST),
                m.GameAdminChanged(1, bob.id),
            ],
        )
        self.assertEqual(cat.last(m.RemovedFromGame).reason, RemovedReason.KICKED)
        self.assertEqual(ann.last(m.RemovedFromGame).reason, RemovedReason.ON_REQUEST)

    def test_an_empty_lobby_is_not_listed(self):
        table = self.service.seating.open_empty("192.0.2.9", None)
        ann = self.player("Ann")
        self.assertEqual(ann.hears(m.GameListNew), [])
        self.person("Bob").joins(table)
        self.assertEqual([entry.info.name for entry in ann.hears(m.GameListNew)], ["Room 1"])

    def test_resubscribing_gives_the_lobby_as_it_now_is(self):
        ann = self.player("Ann").sends(m.SubscriptionRequest(c.Subscription.UNSUBSCRIBE))
        ann.news()
        people = [self.person(f"p{number}") for number in range(100)]
        tables = [self.service.seating.create(host.player, Settings()) for host in people[:3]]
        people[3].joins(tables[0])
        people[1].leaves()
        people[4].drops()
        self.service.chat.say_in_lobby(people[0].player, "hello")
        self.assertEqual(ann.news(), [])

        *players, first, third, _ = ann.asks(m.SubscriptionRequest(c.Subscription.RESUBSCRIBE))

        self.assertEqual([entry.player_id for entry in players], list(self.service.registry.online))
        self.assertEqual(first.player_ids, (people[0].player.id, people[3].player.id))
        self.assertEqual(third.game_id, 3)

    def test_every_setting_reaches_the_room_and_comes_back(self):
        info = m.GameInfo(
            name="Zoë's",
            game_type=c.GameType.INVITE_ONLY,
            max_players=9,
            raise_mode=c.RaiseMode.MINUTES,
            raise_every_minutes=12,
            end_raise_mode=c.EndRaiseMode.ADD,
            end_raise_value=75,
            manual_blinds=(30, 60),
            gui_speed=8,
            delay_between_hands=9,
            action_timeout=25,
            first_small_blind=15,
            start_money=5000,
        )
        ann = self.player("Ann").sends(m.JoinNewGame(info))

        self.assertEqual(
            self.service.lobby.table(1).settings,
            Settings(
                name="Zoë's",
                kind=GameKind.INVITE_ONLY,
                seats=9,
                chips=5000,
                small_blind=15,
                raise_every=12,
                interval=Interval.MINUTES,
                listed_blinds=(30, 60),
                growth=Growth.ADD,
                blind_step=75,
                turn_seconds=25,
                turn_slack=2,
                hand_delay=9,
                animation_speed=8,
            ),
        )
        self.assertEqual(ann.last(m.GameListNew).info, info)

    def test_blinds_double_unless_some_are_listed(self):
        self.player("Ann").creates(end_raise_mode=c.EndRaiseMode.HOLD)
        self.assertEqual(self.service.lobby.table(1).settings.blinds.growth, Growth.DOUBLE)

    def test_each_refusal_to_join_has_its_reason(self):
        ann, bob, cat, dan, eve = self.players("Ann Bob Cat Dan Eve")
        guest = self.connect().inits(c.Login.GUEST, nick="Guest1")
        self.seat(ann, bob)
        cat.creates("secret", max_players=2)
        dan.creates(game_type=c.GameType.INVITE_ONLY)
        ranking = m.JoinNewGame(GAME_INFO.replace(game_type=c.GameType.RANKING))

        for client, request, reason in [
            (eve, m.JoinExistingGame(99), JoinFailure.INVALID_GAME),
            (eve, m.JoinExistingGame(1), JoinFailure.RUNNING),
            (eve, m.JoinExistingGame(2, "guess"), JoinFailure.INVALID_PASSWORD),
            (eve, m.JoinExistingGame(3), JoinFailure.NOT_INVITED),
            (eve, ranking, JoinFailure.NOT_AS_GUEST),
            (guest, m.JoinExistingGame(3), JoinFailure.NOT_AS_GUEST),
        ]:
            self.assertEqual(self.failure(client, request), reason)

        self.service.lobby.drain.is_on = True
        eve.joins(2, "secret")
        self.assertEqual(self.failure(guest, m.JoinExistingGame(2, "secret")), JoinFailure.FULL)

    def test_a_refusal_with_no_code_is_put_in_words(self):
        ann = self.player("Ann").creates()
        self.assertEqual(
            ann.asks(m.StartEvent(1)), [m.Chat(ChatType.BOT, "A game needs 2 players")]
        )

    def test_an_admin_who_neither_starts_nor_answers_is_unseated(self):
        ann = self.player("Ann").creates()
        self.wait(240)
        self.assertEqual(ann.news()[-1], m.TimeoutWarning(c.TimeoutReason.INACTIVE_GAME, 60))
        ann.sends(m.ResetTimeout())
        self.wait(299)
        self.assertEqual(ann.hears(m.RemovedFromGame), [])
        self.wait(1)
        self.assertEqual(
            ann.hears(m.RemovedFromGame), [m.RemovedFromGame(1, RemovedReason.TIMEOUT)]
        )

    def test_chat_reaches_its_audience_and_its_sender(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.seat(ann, bob, max_players=3)

        ann.sends(m.ChatRequest("all"), m.ChatRequest("table", game_id=1))
        self.service.operator(ADMIN).announce("news")
        self.service.operator(ADMIN).announce("fire", urgent=True)

        to_all = m.Chat(ChatType.LOBBY, "all", player_id=ann.id)
        to_table = m.Chat(ChatType.GAME, "table", 1, ann.id)
        announced = [m.Chat(ChatType.BROADCAST, "news"), m.Dialog("fire")]
        for client in (ann, bob):
            self.assertEqual(client.hears(m.Chat, m.Dialog), [to_all, to_table, *announced])
        self.assertEqual(cat.hears(m.Chat, m.Dialog), [to_all, *announced])

    def test_names_cannot_be_markup(self):
        ann, bob = self.player("Ann"), self.person("<b>&#65;nn & co;")
        worst = self.person("<" * 32)
        self.service.seating.create(bob.player, Settings(name="<" * 64))

        ann.sends(*(m.PlayerInfoRequest((each.player.id,)) for each in (bob, worst)))

        self.assertEqual(ann.last(m.GameListNew).info.name, "\u02c2" * 32)
        self.assertEqual(
            [reply.name for reply in ann.hears(m.PlayerInfoReply)],
            ["\u02c2b>&#65\u037enn & co;", "\u02c2" * 32],
        )

    @examples(20)
    @given(WORDS)
    def test_whatever_others_type_arrives_whole_in_lines_that_fit(self, text):
        self.start()
        ann, bob = self.player("Ann"), self.person("🂡" * 8)

        self.service.chat.say_in_lobby(bob.player, text)
        said = [line.text for line in ann.hears(m.Chat)]
        self.service.chat.whisper(bob.player, self.service.registry.by_id(ann.id), text)
        whispered = [line.text.removeprefix("🂡" * 8 + " whispers: ") for line in ann.news()]

        for lines in (said, whispered):
            self.assertEqual("".join(lines).replace(" ", ""), text.replace(" ", ""))
            self.assertLessEqual(max(len(line.encode()) for line in lines), 128)

    @examples(20)
    @given(SETTINGS)
    def test_whatever_others_set_up_can_be_listed_and_played(self, chosen):
        self.start()
        ann, bob = self.player("Ann"), self.person("Bob")
        table = self.service.seating.create(bob.player, chosen)
        self.service.invitations.invite(bob.player, self.service.registry.by_id(ann.id))
        ann.joins(table.id)
        if chosen.seats > 2:
            self.service.hosting.start(bob.player, fill=True)

        self.assertEqual(ann.last(m.GameListNew).info.name, chosen.name)
        self.assertEqual(ann.last(m.HandStart).small_blind, chosen.blinds.first)
        self.assertEqual(self.flushLoggedErrors(), [])


class ProtobufTests(EitherDialect, PokerTHTestCase):
    def test_a_private_message_reaches_its_target_alone(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        ann.sends(m.ChatRequest("psst", player_id=bob.id))
        self.assertEqual(
            [client.hears(m.Chat) for client in (ann, bob, cat)],
            [[], [m.Chat(ChatType.PRIVATE, "psst", player_id=ann.id)], []],
        )

    def test_a_private_message_to_a_player_in_a_game_comes_where_it_can_be_seen(self):
        ann, bob = self.players("Ann Bob")
        self.seat(ann, bob)
        ann.sends(m.ChatRequest("psst", player_id=bob.id))
        self.assertEqual(bob.hears(m.Chat), [m.Chat(ChatType.BOT, "Ann whispers: psst", 1)])

    def test_refused_chat_comes_back_with_the_reason(self):
        self.assertEqual(
            self.player("Ann").asks(m.ChatRequest("psst", player_id=99)),
            [m.ChatReject("psst"), m.Chat(ChatType.BOT, "That player is not here")],
        )

    def test_an_invitation_can_be_declined_or_taken(self):
        ann, bob = self.players("Ann Bob")
        ann.creates(game_type=c.GameType.INVITE_ONLY).sends(m.InvitePlayer(1, bob.id))
        self.assertEqual(bob.news()[-1], m.InviteNotify(1, bob.id, ann.id))

        bob.sends(m.RejectInvitation(1, c.DeclineReason.BUSY))
        self.assertEqual(ann.news()[-1], m.RejectNotify(1, bob.id, c.DeclineReason.BUSY))
        self.assertEqual(self.failure(bob, m.JoinExistingGame(1)), JoinFailure.NOT_INVITED)

        ann.sends(m.InvitePlayer(1, bob.id))
        self.assertEqual(bob.joins(1).game, 1)

    def test_a_seated_client_is_told_the_delay_that_keeps_its_animations_quick(self):
        ann = self.player("Ann").creates(delay_between_hands=20, action_timeout=0)
        listed, seated = ann.last(m.GameListNew).info, ann.last(m.JoinGameAck).info
        self.assertEqual((listed.delay_between_hands, seated.delay_between_hands), (20, 5))
        self.assertEqual(seated.action_timeout, 0)

    def test_a_client_may_ask_for_every_name_in_a_big_lobby_at_once(self):
        self.start(limits=replace(self.service.config.limits, queued_requests=10))
        ids = [self.person(f"p{number}").player.id for number in range(250)]
        ann = self.player("Ann")
        requests = [ann.dialect.encode(m.PlayerInfoRequest((each,))) for each in ids]

        ann.wire.send(b"".join(map(ann.wire.protocol.frame, requests)))

        self.assertEqual([reply.player_id for reply in ann.hears(m.PlayerInfoReply)], ids)

    def test_reports_are_taken_once(self):
        ann = self.player("Ann").creates()
        self.assertEqual(
            [ann.asks(m.ReportGame(game))[0].result for game in (1, 1, 2)], list(c.ReportResult)
        )
        self.assertEqual(
            ann.asks(m.ReportAvatar(ann.id, bytes(16)))[0],
            m.ReportAvatarAck(ann.id, c.ReportResult.INVALID),
        )

    def test_avatar_chosen_after_a_login_is_told_and_can_be_fetched(self):
        bob, ann = self.player("Bob"), self.person("ann")
        self.service.own_avatar.choose(ann.player, PICTURE)
        self.wait(0)
        told = bob.last(m.PlayerInfoReply)
        self.assertEqual((told.player_id, told.avatar_hash), (ann.player.id, DIGEST))
        parts = bob.asks(m.AvatarRequest(1, DIGEST))
        self.assertEqual(b"".join(each.block for each in parts[1:-1]), PICTURE)

    def test_maker_of_a_game_is_told_which_setting_is_wrong(self):
        info = GAME_INFO.replace(start_money=1000, first_small_blind=1000)
        failed, why = self.player("Ann").asks(m.JoinNewGame(info))
        self.assertEqual(failed.reason, JoinFailure.INVALID_SETTINGS)
        self.assertIn("must cover the first big blind, 2000", why.text)

    def test_a_reported_avatar_is_logged_for_the_operator(self):
        ann = self.player("Ann", avatar_hash=DIGEST).sends(*upload(PICTURE))
        with capturedLogs() as logs:
            (ack,) = self.player("Bob").asks(m.ReportAvatar(ann.id, DIGEST))
        self.assertEqual(ack, m.ReportAvatarAck(ann.id, c.ReportResult.ACCEPTED))
        self.assertIn(DIGEST.hex(), formatEvent(logs[-1]))

    def test_only_an_admin_account_removes_games_and_bans(self):
        boss, ann, bob = self.member("Boss", admin=True), *self.players("Ann Bob")
        self.seat(ann, bob)
        remove, ban = m.AdminRemoveGame(1), m.AdminBanPlayer(bob.id)
        acks = m.AdminRemoveGameAck, m.AdminBanPlayerAck

        refused = [ack.result.name for ack in ann.sends(remove, ban).hears(*acks)]
        obeyed = [ack.result.name for ack in boss.sends(remove, ban).hears(*acks)]

        self.assertEqual((refused, obeyed), (["INVALID"] * 2, ["ACCEPTED"] * 2))
        self.assertEqual(ann.last(m.RemovedFromGame).reason, RemovedReason.CLOSED)
        self.assertEqual(bob.error, c.ErrorReason.BANNED)


class Asn1Tests(EitherDialect, PokerTHTestCase):
    factory = Asn1Factory

    def test_a_whisper_is_bot_chat_to_its_target_alone(self):
        ann, cat, bob = *self.players("Ann Cat"), self.person("Bob")
        self.service.chat.whisper(bob.player, self.service.registry.by_id(ann.id), "psst")
        self.assertEqual(ann.hears(m.Chat), [m.Chat(ChatType.BOT, "Bob whispers: psst")])
        self.assertEqual(cat.hears(m.Chat), [])

    def test_invitations_and_their_rejection_are_dialogs(self):
        ann, bob = self.players("Ann Bob")
        ann.creates(game_type=c.GameType.INVITE_ONLY).sends(m.InvitePlayer(1, bob.id))
        self.assertEqual(bob.news()[-1], m.Dialog("Ann invites Bob to game 1."))

        bob.sends(m.RejectInvitation(1, c.DeclineReason.NO))
        self.assertEqual(ann.news()[-1], m.Dialog("Bob declines the invitation to game 1."))
