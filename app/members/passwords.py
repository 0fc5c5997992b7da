"""Argon2, which is slow by design and so is never run inside a transaction."""

import secrets
import threading
from functools import cache

from pwdlib import PasswordHash

NO_PASSWORD = ""
"""Stored in place of a hash, it matches nothing."""

ARGON2 = PasswordHash.recommended()
# A hash takes 64 MB while it runs, so a burst of sign-ins has to queue.
_AT_ONCE = threading.Semaphore(2)


def hashed(password: str) -> str:
    with _AT_ONCE:
        return ARGON2.hash(password)


def matches(password: str, stored: str) -> bool:
    """Without a hash it checks a decoy, so that an unknown name takes as long to refuse."""
    against = stored or _decoy()
    with _AT_ONCE:
        return ARGON2.verify(password, against) and bool(stored)


@cache
def _decoy() -> str:
    return hashed(secrets.token_hex())
