"""What is made of a folder of submissions. check_sandbox.py runs them."""

import os
import sys
import zipfile
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from pokernet.cli.match_arguments import bot, field
from pokernet.matches import submitted_files
from pokernet.matches.pairings import BotKind
from pokernet.matches.submissions import entries, submitted_bots
from tests.matches.runs import RunTestCase

KIT = "from pokernet.bots import call\ndef act(state): return call()\n"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with BytesIO() as content:
        with zipfile.ZipFile(content, "w", compression) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return content.getvalue()


def hand_in(files, folder="class"):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def bots(files):
    hand_in(files)
    paths, _ = entries(Path("class"), None)
    return {each.name: each for each in submitted_bots(paths, ["computer"])}


class SubmissionTests(RunTestCase):
    def test_names_are_the_students_whatever_wrote_them(self):
        names = {
            "Ann Lee_5176644_assignsubmission_file_/my bot.py": "Ann Lee",
            "Bo O'Neil_17_assignsubmission_file/bot.py": "Bo O'Neil",
            "leecy_LATE_340934_208490284_bot-1.py": "leecy",
            "dela_cruzgil_340935_208490285_bot.py": "dela_cruzgil",
            "cs_101_2024_ann.py": "cs_101_2024_ann",
            "Poker 1_dee5072_attempt_2026-01-31-02-51-33_bot.py": "dee5072",
            "12345-67890 - Eve Ng - Jan 31, 2026 1200 PM/bot.py": "Eve Ng",
            "Zoe\u0308 (1).PY": "Zoë (1)",
            "a.vs.b\x1b.py": "a_vs_b_",
            "\udcff.py": "_",
            "é" * 100 + ".py": "é" * 32,
            "computer.py": "computer.py",
            "fay.py": "fay.py",
            "Fay/bot.py": "Fay",
        }
        litter = [".DS_Store", "._fay.py", "__MACOSX/._fay.py", "Icon\r", "index.html"]
        litter += ["Ann Lee_5176644_assignsubmission_onlinetext_/onlinetext.html"]

        found = bots(dict.fromkeys([*names, *litter], KIT))

        self.assertEqual(set(found), set(names.values()))
        self.assertEqual({each.kind for each in found.values()}, {BotKind.KIT})

    def test_a_name_that_only_looks_like_canvas_is_kept(self):
        for names in [
            "cs_101_2024_ann cs_101_2024_bob",
            "cs_101_20240131_ann bob",
            "hw_2024_1234567_ann hw_2024_1234568_bob",
            "hw_2024_1234567_ann poker_2024_1234568_bob",
            "cs_101_20240131_ann math_200_20240131_bob",
            "CS_101_1234567_ann EE_200_1234568_bob",
        ]:
            hand_in({f"{name}.py": KIT for name in names.split()}, names)
            found = submitted_bots(entries(Path(names), None)[0], [])
            self.assertEqual({each.name for each in found}, set(names.split()))

    def test_names_that_clash_even_in_full_get_a_tag(self):
        self.assertEqual(len(bots({"x" * 70 + "1.py": KIT, "x" * 70 + "2.py": KIT})), 2)

    def test_how_each_is_started(self):
        found = bots(
            {
                "ann/bot.py": f"# From an old Mac\n{KIT}".replace("\n", "\r"),
                "ann/helper.py": "",
                "bob/bob.zip": zipped({"work\\Main.java": "", "__MACOSX/work/._Main.java": ""}),
                "bob/report.pdf": "",
                "cy.py": "import socket",
                "dee/Command.txt": "acpc:make && ./player\r\n".encode("utf-16"),
                "eve/command.txt": "\ufeffsrc/best.py",
                "eve/src/best.py": KIT,
                "hal/hal.py": "from brain import think as act",
                "hal/brain.py": "import pokernet.bots",
                "fay": b"\x7fELF",
                # As a Mac zips it.
                "gil.zip": zipped({"README.md": "", "src/e??.py": KIT}).replace(b"??", b"\xcc\x81"),
            }
        )

        self.assertEqual(
            {name: (each.kind, *each.command) for name, each in found.items()},
            {
                "ann": (BotKind.KIT, "./bot.py"),
                "bob": (BotKind.TEXT, "java", "./Main.java"),
                "cy": (BotKind.TEXT, sys.executable, "./cy.py"),
                "dee": (BotKind.ACPC, "sh", "-c", 'make && ./player "$@"', "sh"),
                "eve": (BotKind.KIT, "./src/best.py"),
                "fay": (BotKind.TEXT, "./fay"),
                "gil": (BotKind.KIT, "./é.py"),
                "hal": (BotKind.KIT, "./hal.py"),
            },
        )

    def test_a_students_loose_files_are_one_bot_and_have_their_own_names_again(self):
        blackboard = "Poker_dee_attempt_2026-01-31-02-51-33"
        files = ["lee_123_50001_bot-1.py", "lee_123_50002_helper-2.py", "lee_123_50003_odds.csv"]
        files += ["ng_124_50004_report.pdf", "wu_125_50005_bot.py"]
        files += ["hw_3_1_ann.py", "hw_3_2_bob.py"]
        files += [f"{blackboard}.txt", f"{blackboard}_main.py", f"{blackboard}_helper.py"]

        found = bots(dict.fromkeys(files, KIT))

        self.assertEqual(set(found), {"lee", "wu", "dee", "hw_3_1_ann", "hw_3_2_bob"})
        self.assertEqual(found["dee"].command, ("./main.py",))
        read = submitted_files.read_submission([*map(Path, found["lee"].submission)])
        self.assertEqual([*map(str, read)], ["bot.py", "helper.py", "odds.csv"])

    def test_a_submission_that_is_played_against_by_its_path_keeps_its_sandbox(self):
        hand_in({"ann.py": KIT, "bob/bot.py": KIT, "cy.py": KIT})

        found, against = field([], ["class/ann.py", "class/bob/"], Path("class"), None)

        self.assertEqual(against, {"ann", "bob"})
        self.assertEqual([bool(each.submission) for each in found], [True] * 3)

    def test_a_folder_can_be_named_as_a_bot(self):
        hand_in({"ann/bot.py": KIT}, ".")

        for text, name in ("ann/", "ann"), ("best=ann", "best"):
            self.assertEqual((bot(text).name, bot(text).command), (name, ("ann/bot.py",)))

    def test_a_broken_one_says_why(self):
        hand_in({"good.py": KIT, "pipe/bot.py": KIT})
        os.symlink("good.py", "class/link.py")
        os.mkfifo("class/pipe/out")
        os.mkdir("class/empty")
        self.patch(submitted_files, "MAX_MIB", 1)
        found = bots(
            {
                "huge.zip": zipped({"bot.py": "#" * (2 << 20)}),
                "two/a.py": KIT,
                "two/b.py": KIT,
                "torn.zip": zipped({"bot.py": KIT})[:-9],
                "climber.zip": zipped({"../\nbot.py": KIT}),
                "deep.zip": zipped({"a/" * 1000 + "bot.py": KIT}),
                "bomb.zip": zipped({"bot.py": KIT}, zipfile.ZIP_BZIP2),
                "twice_123_45678_bot.py": KIT,
                "twice_123_45679_bot-1.py": KIT,
                "once_124_45680_bot.py": KIT,
                "wordy/command.txt": "make\n./bot",
            }
        )

        self.assertEqual(found.pop("good").fault, "")
        for name, why in {
            "link": "is a link",
            "pipe": "'out', which is not a plain file",
            "empty": "has no program",
            "huge": "1 MiB",
            "two": "several programs",
            "torn": "zip that cannot be read",
            "climber": r"'../\nbot.py', which leads out",
            "deep": "100 folders deep",
            "bomb": "Deflate",
            "twice": "'bot.py' twice",
            "wordy": "one line",
        }.items():
            self.assertIn(why, found[name].fault)

    def test_any_file_but_litter_changes_the_version(self):
        first = bots({"ann/bot.py": KIT, "ann/deep/down/weights": "1"})["ann"]

        self.assertEqual(bots({"ann/.DS_Store": "", "ann/__pycache__/a.pyc": ""})["ann"], first)
        self.assertNotEqual(bots({"ann/deep/down/weights": "2"})["ann"].version, first.version)

    def test_a_named_bots_version_covers_the_modules_beside_it(self):
        hand_in({"ann.py": "import odds\n" + KIT, "odds.py": "import table", "table.py": "1"}, ".")
        first = bot("ann.py")

        hand_in({"bob.py": KIT}, ".")
        self.assertEqual(bot("ann.py"), first)
        hand_in({"table.py": "2"}, ".")
        self.assertNotEqual(bot("ann.py"), first)

    def test_a_python_file_that_runs_by_itself_is_still_a_command(self):
        hand_in({"old.py": "#!/usr/bin/python3\nimport socket"}, ".")
        os.chmod("old.py", 0o755)

        self.assertEqual(bot("old=./old.py").kind, BotKind.TEXT)

    def test_nothing_runs_without_a_sandbox(self):
        hand_in({"ann.py": "open('ran', 'w')\n" + KIT})
        with patch.dict(os.environ, PATH=str(self.home)):
            self.assertIn("bubblewrap", self.match("--submissions=class", "computer").errors)
            if sys.platform == "linux":
                hand_in({"bwrap": "#!/bin/sh\necho No permissions >&2; exit 1"}, ".")
                os.chmod("bwrap", 0o755)
                refused = self.match("--submissions=class", "computer")
                self.assertIn("a sandbox cannot be made here: No permissions", refused.errors)
        self.assertFalse(self.out.exists() or os.path.exists("ran"))

    def test_results_cannot_go_where_a_bot_could_read_them(self):
        hand_in({"ann/bot.py": KIT})
        for out, complaint in ("class/ann/out", "among the submissions"), ("/usr/share/x", "shows"):
            self.out = out
            self.assertIn(complaint, self.match("--submissions=class", "computer").errors)
