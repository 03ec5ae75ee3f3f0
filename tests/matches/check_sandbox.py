"""
Submissions that really run, and try each of the sandbox's guards. Needs bubblewrap, a JDK and Node.

    pytest tests/matches/check_sandbox.py
"""

import csv
import os
import socket
import subprocess
import sys
from pathlib import Path
from unittest import skipIf
from unittest.mock import patch

import psutil

from pokernet.matches.pairings import BotKind, BotSpec, Terms
from pokernet.matches.sandbox import wrapped
from pokernet.rules.variants import Variant
from tests.matches.runs import MANUAL_BOT, RunTestCase
from tests.matches.test_submissions import KIT, hand_in, zipped
from tests.process.operator import BIN

CHECKOUT = Path(__file__).parents[2]
ORDINARY_USER = 65533

# It says which of its tries worked. All that it aims at is the test's own.
PRYER = """
import ctypes, fcntl, os, socket, sys, threading, time
def tries(name, action):
    try:
        action()
    except (OSError, MemoryError, RuntimeError, KeyError):
        print("stopped:", name)
    else:
        print("worked:", name)
def call(name, *arguments):
    if getattr(ctypes.CDLL(None), name)(*arguments) < 0:
        raise OSError
def many_processes():
    children = []
    try:
        for _ in range(300):
            children.append(os.posix_spawn("/bin/sleep", ["sleep", "60"], {{}}))
    finally:
        for child in children:
            os.kill(child, 9), os.waitpid(child, 0)
def contend():
    first, second = open("/tmp/lock", "w"), open("/tmp/lock", "w")
    fcntl.flock(first, fcntl.LOCK_EX), fcntl.flock(second, fcntl.LOCK_EX | fcntl.LOCK_NB)
tries("own output", lambda: open("/dev/stderr", "w"))
tries("own file", lambda: open("notes.txt", "r+"))
tries("a lock that holds nobody back", contend)
for place in ".", "/tmp", "/dev/shm":
    tries("last leg", lambda: open(place + "/cards"))
    tries("scratch", lambda: open(place + "/cards", "w"))
for place in "/", "/dev", "/submission/pryer", sys.prefix + "/lib":
    tries("write", lambda: open(place + "/scribble", "w"))
for path in {secrets!r}:
    tries("read " + path, lambda: os.stat(path))
tries("link", lambda: open("link"))
tries("environment", lambda: os.environ["TEACHERS_SECRET"])
tries("loopback", lambda: socket.create_connection(("127.0.0.1", {port}), 5))
tries("abstract socket", lambda: socket.socket(socket.AF_UNIX).connect({abstract!r}))
tries("other process", lambda: os.stat("/proc/{pid}"))
tries("warden", lambda: open("/proc/1/mem", "rb"))
tries("namespace", lambda: call("unshare", 0x10000000))
tries("memory", lambda: bytearray(300 << 20))
tries("memfd", lambda: os.memfd_create("hoard"))
tries("processes", many_processes)
os.posix_spawn("/bin/sleep", ["sleep", {nap!r}], {{}}, setsid=True)
"""
LIBRARIES = """
import multiprocessing, sqlite3, numpy, helper
with multiprocessing.Pool(2) as pool:
    print("sum", numpy.sum(pool.map(abs, helper.NUMBERS)))
sqlite3.connect("notes.db").execute("create table hands (cards)")
"""
# Each process is under the limit, and together they are over it.
HOARDER = """
import os, time
os.fork(), os.fork()
hoard = b"x" * (90 << 20)
time.sleep(20)
"""
# Linux counts descriptors in flight for each user, and refuses more past the sender's open files.
CLOGGER = """
import socket
pair = socket.socketpair()
for _ in range(2):
    socket.send_fds(pair[0], [b"."], [1] * 200)
"""
# Each process has a session of its own, as Linux may share out the cores by session.
HOG = """
import os, time
end = time.time() + 8
for _ in range(os.cpu_count() + 12):
    if not os.fork():
        os.setsid(), os.nice(19)
        while time.time() < end: pass
        os._exit(0)
time.sleep(8)
"""
JAVA = """
import java.io.*;
import java.net.*;

public class Folder {
    public static void main(String[] words) throws IOException {
        Socket server = new Socket(words[0], Integer.parseInt(words[1]));
        PrintStream out = new PrintStream(server.getOutputStream(), true);
        BufferedReader in = new BufferedReader(new InputStreamReader(server.getInputStream()));
        out.print("LOGIN\\nJOIN_LOBBY ID=" + words[2] + "\\nWAIT_TURN\\n");
        for (String line; (line = in.readLine()) != null && !line.contains("WINNER_NAME"); )
            if (line.trim().startsWith("TO_CALL=")) out.print("FOLD\\nWAIT_TURN\\n");
    }
}
"""
NODE = """
const [host, port, lobby] = process.argv.slice(2);
const server = require("net").connect(port, host);
server.write(`LOGIN\\nJOIN_LOBBY ID=${lobby}\\nWAIT_TURN\\n`);
require("readline").createInterface(server).on("line", (line) => {
  if (line.includes("WINNER_NAME")) process.exit();
  if (line.trim().startsWith("TO_CALL=")) server.write("FOLD\\nWAIT_TURN\\n");
});
"""


class SandboxTestCase(RunTestCase):
    def mark(self, *options, runner=()):
        command = [BIN / "pokernet", "match", "--submissions=class", "--against=computer"]
        command += ["--hands=4", "--out=results", "--memory=256", *options]
        ended = subprocess.run([*runner, *command], capture_output=True, text=True, timeout=120)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        self.said = ended.stdout + ended.stderr
        with open(self.out / "ranking.csv", encoding="utf-8-sig") as file:
            return {row["bot"] for row in csv.DictReader(file) if row["forfeits"] != "0"}

    def log(self, name):
        return (self.out / f"{name}.vs.computer.log").read_text()


class GuardTests(SandboxTestCase):
    def check_guards(self, runner=()):
        server = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        local = self.enterContext(socket.socket(socket.AF_UNIX))
        local.bind(abstract := f"\0{self.home}")
        local.listen()
        hand_in({"home/marks": ""}, ".")
        self.enterContext(patch.dict(os.environ, TEACHERS_SECRET="1", HOME=f"{self.home}/home"))
        secrets = [self.home / "class/user/bot.py", self.out, self.home / "home/marks"]
        secrets += [CHECKOUT / "setup.cfg", "/submission/user"]
        pryer = PRYER.format(
            secrets=list(map(str, secrets)),
            port=server.getsockname()[1],
            abstract=abstract,
            pid=os.getpid(),
            nap=(nap := f"60.{os.getpid()}"),
        )
        hand_in({"pryer/bot.py": pryer + KIT, "pryer/notes.txt": "", "hoarder.py": HOARDER + KIT})
        hand_in({"user/bot.py": LIBRARIES + KIT, "user/helper.py": "NUMBERS = [-1, -2]"})
        os.symlink(secrets[0], "class/pryer/link")
        if runner:
            for path in self.home, *self.home.rglob("*"):
                os.lchown(path, ORDINARY_USER, ORDINARY_USER)
        os.chmod("class/user/helper.py", 0o600)

        self.assertEqual(self.mark(runner=runner), {"hoarder"}, self.said)

        tries = [line.split(": ") for line in self.log("pryer").splitlines() if ": " in line]
        self.assertEqual(len(tries), 2 * 28)
        self.assertEqual(
            {name for how, name in tries if how == "worked"},
            {"own output", "own file", "scratch", "a lock that holds nobody back"},
        )
        self.assertEqual(self.log("user").count("sum 3"), 2)
        self.assertIn("used over 256 MiB", self.said)
        commands = [each.info["cmdline"] for each in psutil.process_iter(["cmdline"])]
        self.assertNotIn(["sleep", nap], commands)

    def test_as_whoever_runs_the_tests(self):
        self.check_guards()

    @skipIf(os.getuid(), "Only root can become another user")
    def test_as_an_ordinary_user(self):
        # Python or the checkout may be in root's home, so the user gets a view that has just them.
        view = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", Path.home(), "--cap-add", "ALL"]
        for path in map(Path, (sys.base_prefix, CHECKOUT, sys.prefix)):
            view += ["--dir", path.parent, "--ro-bind", path, path]
        user = [f"--reuid={ORDINARY_USER}", f"--regid={ORDINARY_USER}", "--clear-groups"]
        self.check_guards([*view, "setpriv", *user, "--inh-caps=-all"])

    def test_cpu_time_counts_in_every_process(self):
        hand_in({"ann.py": "import os, time\nos.fork()\nwhile time.process_time() < 0.9: pass"})
        bot = BotSpec("ann", BotKind.TEXT, submission=(str(self.home / "class/ann.py"),))
        terms = Terms(hands=2, variant=Variant.NLHE, budget=0.95, timeout=1, directory="")

        ended = subprocess.run(wrapped(bot, terms, ["python", "ann.py"]), capture_output=True)

        self.assertIn(b"used over 0.95 seconds of CPU time", ended.stderr)

    def test_a_bot_cannot_starve_the_others_into_running_out_of_time(self):
        hand_in({"hog.py": HOG + KIT})

        self.assertEqual(self.mark("--hands=2"), {"hog"})
        self.assertIn("busy threads", self.said)

    def test_a_bot_cannot_keep_its_opponent_from_getting_a_port(self):
        hand_in({"clogger.py": CLOGGER + KIT, "text.py": MANUAL_BOT.read_bytes()})

        # This seed starts the clogger first.
        said = self.match("--submissions=class", "--seed=1", hands=2).output

        self.assertEqual(self.rows()[1][:3], ["clogger", "text", "2"], said)


class ClassTests(SandboxTestCase):
    def test_other_languages_play_and_broken_submissions_stop_nobody(self):
        acpc = Path(__file__).with_name("acpc_bot.py").read_text()
        hand_in(
            {
                "Zoe\u0308 Lee_7_assignsubmission_file_/my work.zip": zipped({"a/bot.py": KIT}),
                "java/Folder.java": JAVA,
                "java/command.txt": "javac *.java && java Folder",
                "node.js": NODE,
                "old/command.txt": "acpc:python player",
                "old/player": acpc,
                "text.py": MANUAL_BOT.read_bytes(),
                "lee_1234_50001_poker-1.py": "from helper import act",
                "lee_1234_50002_helper-2.py": KIT,
                "lee_1234_50003_command.txt": "poker.py",
                "wu_1235_50004_report.pdf": "",
                "typo.py": "def act(state)\n",
                "essay.ipynb": "",
            }
        )

        self.assertEqual(self.mark(), {"typo", "essay"}, self.said)
        self.assertRegex(self.said, "(?s)Zoë Lee.*essay forfeited.*no program.*SyntaxError")

    def test_a_forfeit_stands_until_a_file_changes_or_the_teacher_retries(self):
        hand_in({"ann/bot.py": "1 / int(open('data/n').read())\n" + KIT, "ann/data/n": "0"})
        self.assertEqual(self.mark(), {"ann"})

        self.assertEqual(self.mark(), {"ann"})
        self.assertIn("Keeping 1 of 1", self.said)
        self.mark("--retry")
        self.assertIn("Pairings to play: 1", self.said)
        hand_in({"ann/data/n": "1"})
        self.assertEqual(self.mark(), set())
