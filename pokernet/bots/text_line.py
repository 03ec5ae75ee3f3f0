"""A blocking client's end of the text protocol."""

import re
from dataclasses import dataclass, field
from typing import Protocol

MAX_REPLY_BYTES = 4 * 2**20

_END = b"\nEND\n"


class Socket(Protocol):
    def sendall(self, data: bytes, /) -> None: ...
    def recv(self, most: int, /) -> bytes: ...
    def close(self) -> None: ...


class CannotPlay(Exception):
    """A bot cannot go on at a server. The message says why."""


@dataclass
class Block:
    """A reply or a part of one. Each key has all its values, or all its blocks, in order."""

    fields: dict[str, list[str]] = field(default_factory=dict)
    blocks: dict[str, list["Block"]] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def text(self, key: str) -> str:
        return self.fields.get(key, [""])[0]

    def number(self, key: str) -> int:
        return int(self.text(key))


class TextLine:
    """Requests and their replies, over a socket whose reads time out. It raises ``OSError``."""

    def __init__(self, socket: Socket) -> None:
        self.close = socket.close
        self._socket = socket
        self._unread = b""
        self._owed = 0

    def ask(self, command: str, **keys: object) -> Block:
        """The reply to a request, which leaves out any key that is None."""
        pairs = [f" {key}={_quoted(value)}" for key, value in keys.items() if value is not None]
        self._socket.sendall(f"{command}{''.join(pairs)}\n".encode(errors="replace"))
        self._owed += 1
        # Replies that nobody waits for any more come first.
        for _ in range(self._owed):
            reply = self._reply()
        return reply

    def _reply(self) -> Block:
        is_pinged = False
        while _END not in self._unread:
            if self._unread[:1] not in (b"", b"+", b"-"):
                raise CannotPlay("that is not a text port, which is usually 7236")
            if len(self._unread) > MAX_REPLY_BYTES:
                raise CannotPlay("the server's reply is too long")
            try:
                data = self._socket.recv(65536)
            except TimeoutError:
                if is_pinged:
                    raise
                # Any request ends a wait, so only a dead line stays silent.
                self._socket.sendall(b"PING\n")
                self._owed, is_pinged = self._owed + 1, True
                continue
            if not data:
                raise ConnectionError("the server hung up")
            self._unread += data
        reply, _, self._unread = self._unread.partition(_END)
        self._owed -= 1
        return _parsed(reply.decode(errors="replace"))


def _quoted(value: object) -> str:
    if re.search("[\r\n]", str(value)):
        raise CannotPlay("a name, key or password cannot have a line break")
    return "'" + str(value).replace("'", "\\'") + "'"


def _parsed(reply: str) -> Block:
    opened = [Block()]
    for line in reply.split("\n")[1:]:
        key, is_field, value = line.strip().partition("=")
        if is_field:
            value = value[1:-1].replace("\\'", "'") if value[:1] == "'" else value
            opened[-1].fields.setdefault(key, []).append(value)
        elif key != "END":
            opened[-1].blocks.setdefault(key, []).append(inner := Block())
            opened.append(inner)
        elif len(opened) > 1:
            opened.pop()
    return opened[0]
