import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from google.protobuf.descriptor import FieldDescriptor
from hypothesis import given
from hypothesis import strategies as st
from twisted.trial.unittest import SynchronousTestCase

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.dialect import InvalidMessage
from pokernet.protocols.pokerth.protobuf import pokerth_pb2
from pokernet.protocols.pokerth.protobuf.dialect import PROTOBUF
from tests.sweeps import examples

from .reference import abbreviates, protobuf_definitions
from .samples import GAME_INFO, KINDS, SAMPLES, mutations

CARRIED = [
    *SAMPLES,
    m.InitAck(bytes(16), 7, rejoin_game_id=3),
    m.HandStart(3, 10, encrypted_cards=bytes(16), seat_states=tuple(c.SeatState), dealer_id=7),
]
# Our names that are no abbreviation of PokerTH's.
RENAMED = {
    "player_ids": "playerId",
    "fill_with_computers": "fillWithComputerPlayers",
    "players": "rejoinPlayerData",
}
LARGEST = 2**32 - 1


def decode(text):
    return PROTOBUF.decode(bytes.fromhex(text))


def wire_type(field):
    if field.message_type:
        return "message"
    texts = {FieldDescriptor.TYPE_STRING: "string", FieldDescriptor.TYPE_BYTES: "bytes"}
    return texts.get(field.type, "varint")


class SchemaTests(SynchronousTestCase):
    def test_the_generated_module_is_current(self):
        root = Path(pokerth_pb2.__file__).parents[4]
        source = Path(pokerth_pb2.DESCRIPTOR.name)
        with TemporaryDirectory() as output:
            protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", f"--python_out={output}"]
            subprocess.run([*protoc, source], cwd=root, check=True)
            fresh = Path(output, source.with_name("pokerth_pb2.py")).read_text()

        def descriptor(module):
            return next(line for line in module.splitlines() if line.startswith("DESCRIPTOR"))

        committed = Path(pokerth_pb2.__file__).read_text()
        self.assertEqual(descriptor(committed), descriptor(fresh), "run `make proto`")

    def test_every_field_is_where_pokerth_has_it(self):
        rows = [row for row in protobuf_definitions() if row["kind"] == "field"]
        theirs = {(row["parent"], int(row["number"])): row for row in rows}
        parents = {row["parent"] for row in rows}

        def compare(descriptor, parent):
            for field in descriptor.fields:
                row = theirs.pop((parent, field.number))
                nested = row["type"] in parents or row["type"].endswith("Message")
                kind = row["type"] if row["type"] in ("string", "bytes") else "varint"
                self.assertEqual(
                    (wire_type(field), field.is_required, field.is_repeated, field.is_packed),
                    (
                        "message" if nested else kind,
                        row["label"] == "required",
                        row["label"] == "repeated",
                        row["packed"] == "packed",
                    ),
                    field.full_name,
                )
                self.assertTrue(
                    abbreviates(field.name, row["name"]) or RENAMED.get(field.name) == row["name"],
                    f"{field.full_name} is {row['name']}",
                )
                if nested and (row["type"], 1) in theirs:
                    compare(field.message_type, row["type"])

        compare(pokerth_pb2.Envelope.DESCRIPTOR, "PokerTHMessage")
        self.assertEqual(
            [row["name"] for row in theirs.values()],
            ["countryCode", "oldPlayerId", "newPlayerId", "playerIdChangedMessage"],
        )


class EncodingTests(SynchronousTestCase):
    def test_every_message_comes_back_as_it_went(self):
        self.assertEqual(set(map(type, CARRIED)), set(KINDS))
        for message in CARRIED:
            self.assertEqual(PROTOBUF.decode(PROTOBUF.encode(message)), message)

    def test_the_body_follows_the_type(self):
        frame = PROTOBUF.encode(m.PlayersTurn(1, 3, c.GameState.FLOP))
        self.assertEqual(frame.hex(" "), "08 29 d2 02 06 08 01 10 03 18 01")

    def test_the_largest_showdown_fits_a_frame(self):
        result = m.PlayerResult(LARGEST, 51, 50, (0, 1, 2, 3, 4), LARGEST, LARGEST, 900_000_000)
        self.assertEqual(len(PROTOBUF.encode(m.EndOfHandShowCards(LARGEST, (result,) * 10))), 382)

    def test_the_largest_listing_fits_a_frame(self):
        info = GAME_INFO.replace(name="x" * 64, manual_blinds=(10**6,) * 30, start_money=10**6)
        listing = m.GameListNew(
            LARGEST, c.GameMode.STARTED, True, (LARGEST,) * 10, LARGEST, info, (LARGEST,) * 20
        )
        self.assertLessEqual(len(PROTOBUF.encode(listing)), 384)

    def test_nothing_that_the_client_would_drop_is_written(self):
        for message in [
            m.Dialog("♠" * 43),
            m.LeaveGame(2**32),
            m.DealTurn(1, 52),
            m.InitAck(b"short", 1),
            m.GameStart(1, 1, (1,)),
            m.JoinNewGame(GAME_INFO.replace(delay_between_hands=4)),
        ]:
            self.assertRaises(InvalidMessage, PROTOBUF.encode, message)


class DecodingTests(SynchronousTestCase):
    def test_unknown_fields_and_messages_are_skipped(self):
        self.assertEqual(decode("081f 8202 04 0807 7801"), m.LeaveGame(7))
        self.assertIsNone(decode("0852 9a05 03 0a0178"))

    def test_text_that_fits_the_clients_input_box_is_taken(self):
        envelope = pokerth_pb2.Envelope(type=63, chat_request={"text": "я" * 128})
        self.assertEqual(PROTOBUF.decode(envelope.SerializeToString()).text, "я" * 128)

    def test_bad_messages_are_refused(self):
        for fault, text in {
            "empty": "",
            "cut short": "081f 8202 02 08",
            "no body": "081f",
            "field missing": "081f 8202 00",
            "id zero": "081f 8202 02 0800",
            "no such enumeration": "0814 aa01 02 0809",
            "not UTF-8": "083f 8204 03 1a01ff",
        }.items():
            with self.assertRaises(InvalidMessage):
                self.fail(f"{fault}: read as {decode(text)}")

    @examples(300)
    @given(st.data())
    def test_a_damaged_message_is_refused_or_is_valid(self, data):
        frame = data.draw(mutations(PROTOBUF.encode(data.draw(st.sampled_from(CARRIED)))))
        try:
            message = PROTOBUF.decode(frame)
        except InvalidMessage:
            return
        # A table's settings are let in unchecked, so that the room can say what is wrong with them.
        if message is not None and not isinstance(getattr(message, "info", None), m.GameInfo):
            self.assertEqual(PROTOBUF.decode(PROTOBUF.encode(message)), message)
