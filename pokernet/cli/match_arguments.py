"""Reads and checks the arguments of ``pokernet match``."""

import hashlib
import os
import shlex
import sys
import unicodedata
from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from modulefinder import ModuleFinder
from pathlib import Path

from pokernet.bots.loading import FILE_IN_FOLDER
from pokernet.cli.option_types import number
from pokernet.computer.levels import Level
from pokernet.errors import CommandError
from pokernet.matches.pairings import MAX_NAME_BYTES, VERSUS, BotKind, BotSpec, caseless
from pokernet.matches.sandbox import check_hidden
from pokernet.matches.submissions import ACPC, Submission, entries, is_kit_bot, submitted_bots
from pokernet.rules.variants import Variant

MAX_BOTS = 200
MAX_HANDS = 1_000_000

_COMPUTER = "computer"


def bot(text: str) -> BotSpec:
    name, equals, command = (part.strip() for part in text.partition("="))
    program = command if equals else name
    first, _, level = program.lower().partition(":")
    if first == _COMPUTER:
        if level and level not in (levels := [each.value for each in Level]):
            raise ArgumentTypeError(f"the computer's levels are {', '.join(levels)}")
        return BotSpec(_name(name), BotKind.COMPUTER, (level,) if level else ())
    if program and os.path.isfile(file := os.path.join(program, FILE_IN_FOLDER)):
        name = name if equals else os.path.basename(os.path.abspath(program))
        return BotSpec(_name(name), BotKind.KIT, (file,), _version([file]))
    if not equals and program.lower().endswith(".py"):
        if not os.path.isfile(program):
            raise ArgumentTypeError(f"there is no file {program}")
        return BotSpec(_name(Path(program).stem), BotKind.KIT, (program,), _version([program]))
    kind = BotKind.TEXT
    if command.lower().startswith(ACPC):
        kind, command = BotKind.ACPC, command[len(ACPC) :]
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise ArgumentTypeError(f"cannot read the command in {text!r}: {error}") from None
    if not words:
        kinds = f"a .py file, a folder with {FILE_IN_FOLDER}, `computer` or NAME=COMMAND"
        raise ArgumentTypeError(f"{text!r} is not {kinds}")
    if kind is BotKind.TEXT and len(words) == 1 and _is_kit_file(words[0]):
        kind = BotKind.KIT
    return BotSpec(_name(name), kind, tuple(words), _version(words))


def field(
    named: Sequence[BotSpec], against: Sequence[str], folder: Path | None, out: Path | None
) -> tuple[list[BotSpec], set[str]]:
    """All the bots, and the names of those that are ``against`` the rest."""
    submissions = _submissions(folder, out) if folder else []
    new = {text: each for text in against if (each := _new_bot(text, submissions))}
    bots = [*named, *(each for each in dict.fromkeys(new.values()) if each not in named)]
    bots += submitted_bots(submissions, [each.name for each in bots])
    names = {new[text].name if text in new else _opponent(text, bots) for text in against}
    if len(names) == len(bots) > 1:
        raise CommandError("--against names every bot, which leaves them nobody to play")
    return bots, names


def check_bots(bots: Sequence[BotSpec], variant: Variant) -> None:
    if not 2 <= len(bots) <= MAX_BOTS:
        raise CommandError(f"a match takes 2 to {MAX_BOTS} bots; `computer` can be one of them")
    seen = set()
    for each in bots:
        if (key := caseless(each.name)) in seen:
            raise CommandError(f"two bots are named {each.name}")
        seen.add(key)
        if each.kind is BotKind.ACPC and variant not in (Variant.NLHE, Variant.FLHE):
            raise CommandError(
                f"{each.name} cannot play {variant.value}: the ACPC protocol has only hold'em"
            )


def hand_count(text: str) -> int:
    hands = int(number(int, 2, MAX_HANDS)(text))
    if hands % 2:
        raise ArgumentTypeError("it must be even, as each deal is played from both seats")
    return hands


def seed_text(text: str) -> str:
    if not (text.strip() and text.isprintable()):
        raise ArgumentTypeError("it must be a number, or other text on one line")
    return text.strip()


def _submissions(folder: Path, out: Path | None) -> list[Submission]:
    if not folder.is_dir():
        raise CommandError(f"--submissions needs a folder, which {folder} is not. Unzip any zip")
    results = out and out.resolve()
    submissions, documents = entries(folder, results)
    paths = [path for each in submissions for path in each]
    if results and (results == folder.resolve() or not {*results.parents}.isdisjoint(paths)):
        raise CommandError(f"the results in {out} would be among the submissions")
    for path in filter(None, (folder, out)):
        check_hidden(path)
    if not 0 < (count := len(submissions)) <= MAX_BOTS:
        raise CommandError(f"{folder} has {count} submissions, where 1 to {MAX_BOTS} can play")
    if documents:
        names = ", ".join(repr(each.name) for each in documents)
        print(f"Leaving out what is not a program: {names}", file=sys.stderr)
    return submissions


def _new_bot(text: str, submissions: Sequence[Submission]) -> BotSpec | None:
    """The bot that ``--against`` adds, if any. A submission stays one, and so keeps its sandbox."""
    if not any(Path(text).resolve() in each for each in submissions):
        with suppress(ArgumentTypeError):
            return bot(text)
    return None


def _opponent(text: str, bots: Sequence[BotSpec]) -> str:
    """The name of the bot that is meant by its name, or by the path of its submission."""
    for each in bots:
        if caseless(text) == caseless(each.name) or os.path.realpath(text) in each.submission:
            return each.name
    why = f"the bots are {', '.join(each.name for each in bots)}"
    try:
        bot(text)
    except ArgumentTypeError as error:
        why = f"{why}, and {error}"
    raise CommandError(f"--against {text}: {why}")


def _is_kit_file(path: str) -> bool:
    """A .py file that can be run may be a program that connects by itself."""
    if not (path.endswith(".py") and os.path.isfile(path)):
        return False
    return not os.access(path, os.X_OK) or is_kit_bot(Path(path).read_bytes())


def _name(text: str) -> str:
    """A name goes into the names of files."""
    name = unicodedata.normalize("NFC", text)
    if not (name.isprintable() and 0 < len(name.encode()) <= MAX_NAME_BYTES):
        raise ArgumentTypeError(f"{name!r} is not a name of 1 to {MAX_NAME_BYTES} printable bytes")
    if name.startswith(".") or "/" in name or VERSUS in f".{name.lower()}.":
        raise ArgumentTypeError(f"{name!r}: a name cannot start with a dot, or have / or {VERSUS}")
    return name


def _version(words: Sequence[str]) -> str:
    """A digest of the program, if it is given by its path, and of its first file argument."""
    digest = hashlib.sha256()
    program = filter(os.path.isfile, words[:1])
    script = islice(filter(os.path.isfile, words[1:]), 1)
    for named in (*program, *script):
        for path in named, *_modules_beside(named):
            with suppress(OSError), open(path, "rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _modules_beside(path: str) -> Iterator[str]:
    """The files in its own folder that a Python file imports. None of them is run."""
    if path.endswith(".py"):
        finder = ModuleFinder([os.path.dirname(path) or "."])
        # The bot's own run will say what is wrong with it.
        with suppress(Exception):
            finder.run_script(path)
        found = {getattr(module, "__file__", None) for module in finder.modules.values()}
        yield from sorted(each for each in found if each and each != path)
