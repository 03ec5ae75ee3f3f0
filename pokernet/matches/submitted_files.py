"""Reads what a student handed in: a file, a folder, a zip, or several files."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, TypeAlias

MAX_FILES, MAX_MIB, MAX_DEPTH = 10_000, 200, 100
COMMAND_FILE = "command.txt"

# What systems and tools leave among a person's own files.
_LITTER = re.compile(
    r"\._.*|\.DS_Store|__MACOSX|Icon\r|Thumbs\.db|desktop\.ini|__pycache__|\.git|\.?venv"
)
# Left beside a program by learning platforms, or by a student who also wrote a report.
_DOCUMENTS = ".txt", ".md", ".html", ".csv", ".pdf", ".docx", ".xlsx", ".png", ".jpg"
# These make no folders, and put the same owner before the name of each of a student's files.
# Poker bot_alee_attempt_2026-01-31-12-00-00_bot.py
_BLACKBOARD = re.compile(r"(?P<owner>.+?_(?P<student>.+)_attempt_\d{4}(?:-\d\d){5})_(?P<file>.+)")
# leeann_LATE_12345_678901_bot-1.py. The upload's number is longer than a year or a course's.
_CANVAS = re.compile(
    r"(?P<owner>(?P<student>[^A-Z]+?)_(?:LATE_|late_)?(?P<user>\d{3,}))"
    r"_(?P<upload>\d{5,})_(?P<file>.+)"
)
# Canvas numbers a file that is uploaded again, which could then not be found by its name.
_UPLOAD_NUMBER = re.compile(r"-\d+(?=\.(py|java)$)|(?<=^command)-\d+")
_UTF8_NAME_FLAG = 0x800

Files: TypeAlias = dict[PurePosixPath, bytes]
_Listing: TypeAlias = Iterator[tuple[str, Callable[[], IO[bytes]]]]


class Unusable(Exception):
    """A submission that cannot be played. Its text follows the bot's name in a sentence."""


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def is_document(path: PurePath) -> bool:
    return path.suffix.lower() in _DOCUMENTS and path.name.lower() != COMMAND_FILE


def quoted(name: str) -> str:
    """A student's name for a file, short and on one line."""
    return repr(name[-100:])


def loose_files(paths: Sequence[Path]) -> dict[Path, re.Match[str]]:
    """The ``owner`` and the ``student`` of each file in a folder that a platform has named."""
    files = [path for path in paths if not path.is_dir()]
    canvas = {path: found for path in files if (found := _CANVAS.fullmatch(path.name))}
    blackboard = {path: found for path in files if (found := _BLACKBOARD.fullmatch(path.name))}

    def count(*parts: str) -> int:
        return len({found.group(*parts) for found in canvas.values()})

    # Anyone may name a file cs_101_20260131_ann.py. A real download has several students, each
    # with a number of their own, and a new number for every upload.
    is_download = count("student") > 1 and count("user") == count("user", "student")
    return canvas | blackboard if is_download and count("upload") == len(canvas) else blackboard


def own_name(path: Path) -> str:
    """What the student called a file."""
    loose = _BLACKBOARD.fullmatch(path.name) or _CANVAS.fullmatch(path.name)
    return _UPLOAD_NUMBER.sub("", loose["file"]) if loose and not path.is_dir() else path.name


def read_submission(paths: Sequence[Path]) -> Files:
    """Its plain files, out of any folder or zip that only wraps them. No link is followed."""
    if any(path.is_symlink() for path in paths):
        raise Unusable("is a link, where a file or a folder is needed")
    try:
        files = _unwrapped(_read(each for path in paths for each in _on_disk(path, own_name(path))))
    except OSError as error:
        raise Unusable(f"cannot be read: {error.strerror}") from None
    work = [name for name in files if not is_document(name)]
    if [name.suffix.lower() for name in work] != [".zip"]:
        return files
    try:
        with zipfile.ZipFile(BytesIO(files[work[0]])) as archive:
            return _unwrapped(_read(_in_zip(archive)))
    except Unusable:
        raise
    except Exception as error:
        # A damaged or locked zip raises errors of many kinds.
        raise Unusable(f"has a zip that cannot be read: {error}") from None


def _on_disk(path: Path, name: str) -> _Listing:
    if path.is_symlink() or is_litter(path.name):
        return
    if path.is_file():
        yield name, lambda: path.open("rb")
    elif path.is_dir() and name.count("/") < MAX_DEPTH:
        for each in os.listdir(path):
            yield from _on_disk(path / each, f"{name}/{each}")
    else:
        # A socket would be a way out of the sandbox.
        why = f"is not a plain file or is {MAX_DEPTH} folders deep"
        raise Unusable(f"has {quoted(path.name)}, which {why}")


def _in_zip(archive: zipfile.ZipFile) -> _Listing:
    for entry in archive.infolist():
        # Python unpacks the other kinds with no limit, so a few bytes could fill the memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unusable("has a zip that is not compressed in the usual way, with Deflate")
        # Some Windows tools write backslashes, and Macs write UTF-8 without saying so.
        name = entry.filename.replace("\\", "/")
        if not entry.flag_bits & _UTF8_NAME_FLAG:
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if not name.endswith("/"):
            yield name, partial(archive.open, entry)


def _read(listing: _Listing) -> Files:
    files: Files = {}
    room = MAX_MIB << 20
    for name, opened in listing:
        # A Mac takes accents apart in a file's name, but not in the code that names the file.
        parts = unicodedata.normalize("NFC", name).split("/")
        if ".." in parts or len(parts) > MAX_DEPTH + 1:
            why = f"leads out of its folder or is {MAX_DEPTH} folders deep"
            raise Unusable(f"has {quoted(name)}, which {why}")
        if any(map(is_litter, parts)):
            continue
        if (path := PurePosixPath(*parts)) in files:
            raise Unusable(f"has {quoted(name)} twice")
        with opened() as file, BytesIO() as content:
            while room >= 0 and (block := file.read(1 << 20)):
                room -= content.write(block)
            files[path] = content.getvalue()
        if room < 0 or len(files) > MAX_FILES:
            raise Unusable(f"has over {MAX_FILES:,} files or {MAX_MIB} MiB")
    return files


def _unwrapped(files: Files) -> Files:
    """The innermost folder that has everything but documents."""
    folders = [str(name.parent) for name in files if not is_document(name)]
    wrapper = os.path.commonpath(folders or [""])
    inside = sorted(name for name in files if name.is_relative_to(wrapper))
    return {name.relative_to(wrapper): files[name] for name in inside}
