"""
The sandbox in which a submission runs, as seen from outside.

bubblewrap gives it namespaces of its own and shows it only the system's programs, this Python and
the submission. The ``warden`` does the rest from inside.
"""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from glob import glob
from pathlib import Path

import pokernet
from pokernet.errors import CommandError
from pokernet.matches.pairings import BotKind, BotSpec, Terms

_PACKAGE = Path(pokernet.__file__).parent
# Not the whole of /usr, as people keep their work in /usr/src and /usr/local/src.
_SYSTEM_FOLDERS = "bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"
_SYSTEM_SETTINGS = "alternatives", "ld.so.cache", "java*", "hosts"
# The warden keeps these when root starts it: to read any submission, to run the bot as nobody,
# and to measure that bot's memory.
_WARDENS_POWERS = "CAP_DAC_READ_SEARCH", "CAP_SETUID", "CAP_SETGID", "CAP_SYS_PTRACE"
_INSIDE = "/submission"
_TRIAL_SECONDS = 60


def wrapped(
    bot: BotSpec, terms: Terms, command: Sequence[str], first: Sequence[str] = ()
) -> list[str]:
    """
    What to run for a bot's command. Killing that process ends all that is in the sandbox.

    ``first`` is a program of ours that becomes the rest, and is not yet held to the bot's limits.
    """
    if not bot.submission:
        return [*first, *command]
    words = ["bwrap", "--die-with-parent", "--new-session", "--as-pid-1", "--hostname", "sandbox"]
    words += [f"--unshare-{kind}" for kind in ("net", "pid", "ipc", "uts", "cgroup-try")]
    words += ["--cap-drop", "ALL"]
    if os.geteuid() == 0:
        words += [word for power in _WARDENS_POWERS for word in ("--cap-add", power)]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for scratch in "/tmp", "/dev/shm":
        words += ["--perms", "1777", "--size", str(terms.memory << 20), "--tmpfs", scratch]
    for path in _shown():
        # Left to itself, bubblewrap would make parents that only their owner can enter.
        words += ["--dir", str(path.parent)]
        is_merged = path.is_symlink() and path.parent == Path("/")
        words += ["--symlink", os.readlink(path)] if is_merged else ["--ro-bind", str(path)]
        words.append(str(path))
    for handed_in in bot.submission:
        words += ["--ro-bind", handed_in, f"{_INSIDE}/{Path(handed_in).name}"]
    words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "--clearenv"]
    for name, value in _environment(terms).items():
        words += ["--setenv", name, value]
    warden = [sys.executable, "-P", "-m", "pokernet.matches.warden"]
    return [*words, *first, *warden, _INSIDE, str(terms.memory), str(terms.budget), *command]


def check_hidden(path: Path) -> None:
    """Refuse a path that every submission could read."""
    for shown in _shown():
        if path.resolve().is_relative_to(shown.resolve()):
            raise CommandError(f"move {path} out of {shown}, which the sandbox shows to every bot")


@cache
def check_sandbox(terms: Terms) -> None:
    """Refuse unless a sandbox can be made here, and the kit loads in it."""
    if sys.platform != "linux" or not shutil.which("bwrap"):
        raise CommandError(
            "--submissions needs a sandbox, and so Linux with bubblewrap: apt install bubblewrap"
        )
    trial = BotSpec("trial", BotKind.TEXT, submission=(os.path.realpath(__file__),))
    command = wrapped(trial, terms, [sys.executable, "-P", "-c", "import pokernet.bots"])
    try:
        ended = subprocess.run(command, input=b"", capture_output=True, timeout=_TRIAL_SECONDS)
    except subprocess.TimeoutExpired:
        raise CommandError(f"no sandbox started within {_TRIAL_SECONDS} seconds") from None
    if ended.returncode:
        why = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CommandError(
            f"no bot was run, as a sandbox cannot be made here: {why}\n"
            "It needs bubblewrap 0.7 or later and user namespaces, which most containers forbid."
        )


def _shown() -> list[Path]:
    """All that a bot can read, besides its own files. It has pokernet, but not its checkout."""
    paths = [Path(top, each) for top in ("/", "/usr", "/usr/local") for each in _SYSTEM_FOLDERS]
    paths += [Path(each) for name in _SYSTEM_SETTINGS for each in glob(f"/etc/{name}")]
    for python in os.path.realpath(sys.base_prefix), sys.base_prefix, sys.prefix:
        paths += [Path(python, each) for each in ("bin", "lib", "lib64", "pyvenv.cfg")]
    paths += [*_own_libraries(), _PACKAGE]
    return [path for path in dict.fromkeys(paths) if path.exists()]


def _own_libraries() -> Iterator[Path]:
    """Where ``pip install --user`` puts them."""
    if site.ENABLE_USER_SITE:
        yield Path(site.getusersitepackages())


def _environment(terms: Terms) -> dict[str, str]:
    return {
        "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
        "HOME": "/tmp",
        "USER": "bot",
        "LANG": "C.UTF-8",
        "PYTHONPATH": ":".join(map(str, [_PACKAGE.parent, *_own_libraries()])),
        "PYTHONUNBUFFERED": "1",
        # These would otherwise take memory and threads to suit the whole machine.
        "OMP_NUM_THREADS": "1",
        "JAVA_TOOL_OPTIONS": f"-XX:MaxRAM={terms.memory}m -XX:MaxRAMPercentage=50 -XX:+UseSerialGC",
    }
