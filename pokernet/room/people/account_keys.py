"""Keys: the random secrets in links and on devices, which stand in for a password."""

import hmac
import secrets

from pokernet.room.people.passwords import comparable
from pokernet.room.records.people import KeyHash, KeyPurpose


def hash_key(purpose: KeyPurpose, key: str, depends_on: str = "") -> KeyHash:
    """A key stops working if the secret that it ``depends_on`` changes."""
    return KeyHash(purpose, hmac.digest(comparable(key), comparable(depends_on), "sha256"))


def is_key(given: str | None, key: str | None) -> bool:
    return bool(given and key and hmac.compare_digest(comparable(given), comparable(key)))


def new_key() -> str:
    # Hexadecimal, because messaging apps cut a link short at a final - or _.
    return secrets.token_hex(16)
