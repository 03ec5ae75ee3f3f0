from enum import IntEnum

from hypothesis import given
from hypothesis import strategies as st
from twisted.trial.unittest import SynchronousTestCase

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.asn1.dialect import DER
from pokernet.protocols.pokerth.asn1.schema import MESSAGES
from pokernet.protocols.pokerth.dialect import InvalidMessage
from tests.sweeps import examples

from .reference import abbreviates, asn1_schema, asn1_vectors
from .samples import GAME_INFO, SAMPLES, mutations

# Our names that are no abbreviation of the schema's.
RENAMED = {
    "fill_with_computers": "fillWithComputerPlayers",
    "avatar_hash": "avatar",
    "player_ids": "playerId",
    "reply": "voteKickDeniedReason",
}
MEMBERS = {
    "JPEG": "jpg",
    "ADD": "raise_by",
    "HOLD": "keep",
}
CARRIED = [m.InitAck(b"1234", 7), *(sample for sample in SAMPLES if type(sample) in DER.carries)]


def decode(text):
    return DER.decode(bytes.fromhex(text))


def leaves(value, name=""):
    """Each simple value inside a vector's or a message's, with the name of its field."""
    if isinstance(value, m.Message):
        value = value.as_dict()
    if isinstance(value, dict):
        return [leaf for key, item in value.items() for leaf in leaves(item, key)]
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in leaves(item, name)]
    return [(name, value)]


def agrees(ours, theirs):
    """Whether a field of one of our messages says what a field of a vector does."""
    (our_name, our_value), (their_name, their_value) = ours, theirs
    if not abbreviates(our_name, their_name) and RENAMED.get(our_name) != their_name:
        return False
    if isinstance(our_value, IntEnum):
        return abbreviates(MEMBERS.get(our_value.name, our_value.name), their_value)
    if isinstance(our_value, bytes):
        return their_value in (our_value.hex(), int.from_bytes(our_value))
    return our_value == their_value


class VectorTests(SynchronousTestCase):
    """Encodings made by asn1c, which the original programs were built with."""

    def test_each_decodes_to_its_value(self):
        vectors = asn1_vectors()
        self.assertEqual(len(vectors), 293)
        for vector in vectors:
            ours = leaves(decode(vector["der"]))
            for theirs in leaves(vector["value"]):
                matching = [leaf for leaf in ours if agrees(leaf, theirs)]
                self.assertTrue(matching, f"{vector['name']}: {theirs} is not among {ours}")
                ours.remove(matching[0])

    def test_each_encodes_to_its_bytes(self):
        differing = [
            vector["name"]
            for vector in asn1_vectors()
            if DER.encode(decode(vector["der"])).hex() != vector["der"]
        ]
        # pyasn1 pads these with a needless byte. The server sends no negative number.
        self.assertEqual(
            differing,
            ["timeoutWarningMessage/seconds=-128", "timeoutWarningMessage/seconds=-2147483648"],
        )

    def test_asn1tools_reads_every_kind_of_message_that_we_write(self):
        schema, names = asn1_schema(), set()
        for frame in map(DER.encode, CARRIED):
            value = schema.decode("PokerTHMessage", frame, check_constraints=True)
            self.assertEqual(schema.encode("PokerTHMessage", value), frame)
            names.add(value[0])
        self.assertEqual(len(names), 46)


class EncodingTests(SynchronousTestCase):
    def test_every_message_comes_back_as_it_went(self):
        self.assertEqual({type(message) for message in CARRIED}, set(DER.carries))
        self.assertEqual(len(MESSAGES), 46)
        for message in CARRIED:
            self.assertEqual(DER.decode(DER.encode(message)), message)

    def test_the_tag_of_an_auth_message_is_explicit(self):
        self.assertEqual(DER.encode(m.AuthChallenge(b"\0")).hex(" "), "62 05 a0 03 04 01 00")

    def test_a_reason_that_the_schema_lacks_borrows_one_that_it_has(self):
        frame = DER.encode(m.JoinGameFailed(1, c.JoinFailure.BAD_NAME))
        self.assertEqual(DER.decode(frame).reason, c.JoinFailure.INVALID_GAME)

    def test_sizes_count_characters(self):
        self.assertEqual(DER.decode(DER.encode(m.Dialog("♠" * 128))).text, "♠" * 128)

    def test_nothing_out_of_range_is_written(self):
        for message in [
            m.Dialog("x" * 129),
            m.Dialog(""),
            m.LeaveGame(0),
            m.DealTurn(1, 52),
            m.HandStart(1, 20_002, 0, 1),
            m.GameStart(1, 1, (1,)),
            m.JoinNewGame(GAME_INFO.replace(manual_blinds=(10,) * 31)),
            m.Chat(c.ChatType.PRIVATE, "psst", player_id=1),
        ]:
            self.assertRaises(InvalidMessage, DER.encode, message)


class DecodingTests(SynchronousTestCase):
    def test_indefinite_and_padded_lengths_are_ber(self):
        for text in ["6f 80 020107 0000", "6f 82 0004 02 8101 07"]:
            self.assertEqual(decode(text), m.LeaveGame(7))

    def test_a_string_in_pieces_is_ber(self):
        self.assertEqual(decode("7f8103 08 2c06 040168 040169"), m.Dialog("hi"))

    def test_extension_fields_are_skipped_at_any_depth(self):
        self.assertEqual(decode("6f 09 020107 0c0178 850100"), m.LeaveGame(7))
        self.assertEqual(decode("6b 0b a006 020107 0101ff 020109"), m.JoinExistingGame(7))

    def test_an_unknown_message_or_alternative_is_skipped(self):
        self.assertIsNone(decode("7f63 03 020107"))
        self.assertIsNone(decode("6b 02 a500"))

    def test_bad_messages_are_refused(self):
        for fault, text in {
            "empty": "",
            "cut short": "6f 03 0201",
            "followed by more": "6f 03 020107 00",
            "no application tag": "30 03 020107",
            "field missing": "6f 00",
            "field overruns its parent": "6b 05 a002 020107",
            "id zero": "6f 03 020100",
            "no such enumeration": "6a 03 0a0109",
            "empty choice": "62 80 0000",
            "not UTF-8": "7f8103 03 0c01ff",
            "too few seats": "74 0b 020101 020101 3003 020101",
            "endless tag": "7f ffffffffff01 00",
            "bottomless": "6f80" + "3080" * 200,
        }.items():
            with self.assertRaises(InvalidMessage):
                self.fail(f"{fault}: read as {decode(text)}")

    @examples(300)
    @given(st.data())
    def test_a_damaged_message_is_refused_or_is_valid(self, data):
        frame = data.draw(mutations(DER.encode(data.draw(st.sampled_from(CARRIED)))))
        try:
            message = DER.decode(frame)
        except InvalidMessage:
            return
        if message is not None:
            self.assertEqual(DER.decode(DER.encode(message)), message)
