"""Makes a bot of each file or folder that a class handed in."""

import hashlib
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from pokernet.matches.pairings import MAX_NAME_BYTES, VERSUS, BotKind, BotSpec, caseless
from pokernet.matches.submitted_files import (
    COMMAND_FILE,
    Files,
    Unusable,
    is_document,
    is_litter,
    loose_files,
    own_name,
    quoted,
    read_submission,
)

ACPC = "acpc:"

_RUNNERS = {
    ".py": (sys.executable,),
    ".java": ("java",),
    ".jar": ("java", "-jar"),
    ".js": ("node",),
    ".sh": ("sh",),
}
_MAIN_NAMES = "bot", "main"
_MAX_COMMAND_LENGTH = 1000
_FOLDERS = (
    # Moodle: Ann Lee_123456_assignsubmission_file_
    r"(?P<student>.+)_\d+_assignsubmission_.*",
    # Brightspace: 12345-67890 - Ann Lee - Jan 31, 2026 1200 PM
    r"\d+-\d+ - (?P<student>.+?) ?- .*\d{4}.*",
)
_LINE = rb"(?m)(^|\r)(\xef\xbb\xbf)?"
_ACT = re.compile(_LINE + rb"(def act\b|act *=|from \S+ import [^\r\n]*\bact\b)")
_KIT = re.compile(_LINE + rb"(from|import) pokernet\b")

# One path or, from a platform that makes no folders, all the files of one student.
Submission: TypeAlias = tuple[Path, ...]


def is_kit_bot(source: bytes) -> bool:
    """Whether Python source is for the kit, as against a program that connects by itself."""
    return bool(_ACT.search(source) or _KIT.search(source))


def entries(folder: Path, results: Path | None) -> tuple[list[Submission], list[Path]]:
    """The submissions in a folder, and the documents that are beside them."""
    by_owner: dict[Path | str, Submission] = {}
    handed_in = [
        path
        for path in sorted(folder.resolve().iterdir())
        if not (path.name.startswith(".") or is_litter(path.name) or path == results)
    ]
    loose = loose_files(handed_in)
    for path in handed_in:
        owner = loose[path]["owner"] if path in loose else path
        by_owner[owner] = (*by_owner.get(owner, ()), path)
    submissions: list[Submission] = []
    documents: list[Path] = []
    for paths in by_owner.values():
        if all(map(_is_only_read, paths)):
            documents += paths
        else:
            submissions.append(paths)
    return submissions, documents


def submitted_bots(submissions: Sequence[Submission], taken: Collection[str]) -> Iterator[BotSpec]:
    """A bot for each, with a name that is not ``taken``. A broken one has its ``fault``."""
    names = _names([paths[0] for paths in submissions], taken)
    for paths, name in zip(submissions, names, strict=True):
        where = tuple(map(str, paths))
        try:
            files = read_submission(paths)
            kind, command = _how_to_start(files)
        except Unusable as why:
            yield BotSpec(name, BotKind.TEXT, submission=where, fault=str(why))
        else:
            yield BotSpec(name, kind, command, _digest(files), where)


def _is_only_read(path: Path) -> bool:
    is_comment = "_assignsubmission_onlinetext" in path.name
    return is_comment or (is_document(PurePosixPath(own_name(path))) and not path.is_dir())


def _how_to_start(files: Files) -> tuple[BotKind, tuple[str, ...]]:
    tops = {name.name.lower(): name for name in files if len(name.parts) == 1}
    if COMMAND_FILE not in tops:
        return _program(_main_file(files), files)
    written = files[tops[COMMAND_FILE]]
    encoding = "utf-16" if written[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    line = written.decode(encoding, "replace").strip()
    if not (0 < len(line) <= _MAX_COMMAND_LENGTH and line.isprintable()):
        raise Unusable(
            f"has a {COMMAND_FILE} that is not one line of up to {_MAX_COMMAND_LENGTH:,} characters"
        )
    if (named := PurePosixPath(line)) in files and _runs(named, files):
        return _program(named, files)
    is_acpc = line.lower().startswith(ACPC)
    script = f'{line[len(ACPC) :] if is_acpc else line} "$@"'
    return BotKind.ACPC if is_acpc else BotKind.TEXT, ("sh", "-c", script, "sh")


def _runs(name: PurePosixPath, files: Files) -> bool:
    return name.suffix.lower() in _RUNNERS or (
        not name.suffix and files[name].startswith((b"#!", b"\x7fELF"))
    )


def _main_file(files: Files) -> PurePosixPath:
    programs = [name for name in files if len(name.parts) == 1 and _runs(name, files)]
    for stem in *_MAIN_NAMES, None:
        if len(found := [each for each in programs if stem in (each.stem.lower(), None)]) == 1:
            return found[0]
    # Such as ann.py, beside its helpers.
    if len(found := [each for each in programs if _ACT.search(files[each])]) == 1:
        return found[0]
    if programs:
        some = ", ".join(quoted(each.name) for each in programs[:3])
        raise Unusable(f"has several programs ({some}), and no one bot, main or {COMMAND_FILE}")
    raise Unusable(f"has no program ({', '.join(_RUNNERS)}) and no {COMMAND_FILE}")


def _program(name: PurePosixPath, files: Files) -> tuple[BotKind, tuple[str, ...]]:
    suffix = name.suffix.lower()
    if suffix == ".py" and is_kit_bot(files[name]):
        return BotKind.KIT, (f"./{name}",)
    return BotKind.TEXT, (*_RUNNERS.get(suffix, ()), f"./{name}")


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(content).digest())
    return digest.hexdigest()


def _names(paths: Sequence[Path], taken: Collection[str]) -> list[str]:
    """Each student's name. Any that clash give way to the file's whole name, and then to a tag."""
    loose = loose_files(paths)
    names = [_fit(_student(path, loose.get(path))) for path in paths]
    for longer in (lambda path: path.name), (lambda path: f"{_tag(path.name)} {path.name}"):
        counts = Counter(map(caseless, [*names, *taken]))
        names = [
            name if counts[caseless(name)] == 1 else _fit(longer(path))
            for name, path in zip(names, paths, strict=True)
        ]
    return names


def _student(path: Path, loose: re.Match[str] | None) -> str:
    for found in *(re.fullmatch(each, path.name) for each in _FOLDERS), loose:
        if found:
            return found["student"]
    return path.name if path.is_dir() else path.stem


def _fit(text: str) -> str:
    """The nearest name that can be part of a file's."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    name = "".join(each if each.isprintable() else "_" for each in name).lstrip(".") or "_"
    name = name.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    return name.replace(".", "_").ljust(3, "_") if VERSUS in f".{name.lower()}." else name


def _tag(name: str) -> str:
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:8]
