"""Where a league meets deals, bounties, edits, repeats and changes to its members."""

from tests.league.club import LeagueTestCase


class NightTests(LeagueTestCase):
    def test_a_deal_between_equal_stacks_shares_the_points_and_the_win(self):
        self.succeeds("league", "change", "Spring", "--points", "10,5", "--knockout", "1")
        self.plan("LEAGUE=Spring BUY_IN=20 BOUNTY=5")
        bob, ann = self.on_text("bob"), self.on_text("ann")
        for member in bob, ann:
            member.must("JOIN_TOURNAMENT ID=1")
        self.olga.must("START_TOURNAMENT ID=1")
        # Each gives up one small blind.
        next(each for each in (bob, ann) if each.state.is_my_turn).must("FOLD")
        self.server.advance(5)
        ann.must("PROPOSE_DEAL KIND=ICM")
        next(each for each in (bob, ann) if each.state.is_my_turn).must("FOLD")
        for member in bob, ann:
            member.must("ACCEPT_DEAL")

        self.assertEqual(self.table(), [["1", "ann", "7.5"], ["1", "bob", "7.5"]])
        told = self.olga.must("GET_TOURNAMENT ID=1")
        self.assertEqual((told["WINNER_NAME"], told["DRAWN"]), ("bob", "true"))
        self.assertIn("bob and ann won", ann.heard()[-1][1])
        page = self.on_web("ann")
        (night,) = page.must("show_league", league="Spring")["nights"]
        listed = page.must("tournament", tournament=1)["tournament"]
        self.assertEqual((night["winner"], listed["winner"]), ("bob and ann", "bob and ann"))
        self.assertIn("bob and ann", self.succeeds("games"))
        self.assertEqual(
            self.succeeds("games", 1, "--csv").splitlines()[1:],
            ["1,ann,20,0,0,0,5", "1,bob,20,0,0,0,5"],
        )

    def test_a_renamed_member_keeps_one_row(self):
        self.play_night(self.plan(), self.ann, self.bob)
        self.succeeds("league", "adjust", "Spring", "ann", "2", "Dealt")
        self.succeeds("account", "rename", "ann", "anna")
        self.server.advance(2)
        self.play_night(self.plan(), self.logs_in("anna"), self.bob)
        self.assertEqual(self.table(), [["1", "anna", "4.0"], ["2", "bob", "0.0"]])

    def test_only_an_admin_gives_a_removed_members_row_to_a_new_account(self):
        self.play_night(self.plan(), self.ann, self.bob)
        self.succeeds("league", "adjust", "Spring", "ann", "2", "Dealt")
        self.succeeds("account", "remove", "--yes", "ann")
        self.server.advance(2)
        self.play_night(self.plan(), self.member("Ann"), self.bob)
        apart = [["1", "ann", "3.0"], ["2", "Ann", "1.0"], ["3", "bob", "0.0"]]
        self.assertEqual(self.table(), apart)

        given = {"league": "Spring", "name": "ann"}
        self.assertEqual(self.on_web("bob").ask("admin_give_row_back", **given)["type"], "refused")
        self.on_web("olga").must("admin_give_row_back", **given)
        self.assertEqual(self.table(), [["1", "Ann", "4.0"], ["2", "bob", "0.0"]])
        self.fails("league", "give-back", "Spring", "ann", saying="no row of a removed member")

        self.succeeds("league", "give-back", "Spring", "ann", "--undo")
        self.assertEqual(self.table(), apart)

    def test_a_row_can_be_given_back_twice_and_then_follows_a_new_name(self):
        self.play_night(self.plan(), self.ann, self.bob)
        for _ in range(2):
            self.succeeds("account", "remove", "--yes", "ann")
            self.server.add_account("ann", "a long password")
            self.succeeds("league", "give-back", "Spring", "ann")
        self.succeeds("account", "rename", "ann", "anna")
        self.assertEqual(self.table(), [["1", "anna", "1.0"], ["2", "bob", "0.0"]])

    def test_a_member_gains_nothing_by_taking_the_name_of_a_removed_opponent(self):
        self.play_night(self.plan(), self.ann, self.bob)
        self.succeeds("account", "remove", "--yes", "ann")
        self.succeeds("account", "rename", "bob", "Ann")
        self.fails("league", "give-back", "Spring", "Ann", saying="played each other")
        self.assertEqual(self.table(), [["1", "ann", "1.0"], ["2", "Ann", "0.0"]])

    def test_an_admin_moves_a_series_between_leagues_by_editing_it(self):
        self.succeeds("league", "add", "Summer")
        self.plan("REPEAT=WEEKLY STARTS_AT=2026-01-02T19:00Z")
        ann = self.on_web("ann")
        for edit, league in {
            "LEAGUE=spring": "Spring",
            "LEAGUE=''": None,
            "LEAGUE=Summer": "Summer",
            "CHIPS=800": "Summer",
        }.items():
            self.olga.must(f"EDIT_TOURNAMENT ID=1 {edit}")
            self.assertEqual(ann.must("tournament_league", tournament=1)["league"], league)
        self.olga.must("CANCEL_TOURNAMENT ID=1")
        self.assertEqual(ann.must("tournament_league", tournament=2)["league"], "Summer")

    def test_a_refused_edit_changes_neither_the_league_nor_the_plan(self):
        ann = self.on_web("ann")
        ann.must("create_tournament", chips=500, private=True)
        refused = ann.ask("edit_tournament", tournament=1, chips=800, league="Spring")
        self.assertEqual(refused["reason"], "not_admin")
        for edit in "LEAGUE=Sprung CHIPS=800", "LEAGUE=Spring STARTS_AT=2020-01-01T00:00Z":
            self.assertFalse(self.olga.ask(f"EDIT_TOURNAMENT ID=1 {edit}").ok)
        self.assertEqual(self.olga.must("GET_TOURNAMENT ID=1")["CHIPS"], "500")
        self.assertIsNone(ann.must("tournament_league", tournament=1)["league"])
        self.assertEqual(
            self.on_web("bob").ask("tournament_league", tournament=1)["type"], "refused"
        )
