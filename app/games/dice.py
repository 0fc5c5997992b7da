"""Dice that anyone can check once a game has ended. docs/dice.md gives the method and vectors."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence

from app.games.models import DiceEpoch, StoredGame
from rules.core.data import Json
from rules.core.events import Event

_FAIR_BYTES = 252
"""The largest multiple of six that a byte can hold. Bytes from here up would favour low faces."""


def commitment_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def face(secret: str, salts: Sequence[str], number: int) -> int:
    """What the die shows on a game's roll of this number. The first roll is number 1."""
    encoded = [salt.encode() for salt in salts]
    message = b"".join(len(salt).to_bytes(4) + salt for salt in encoded) + number.to_bytes(8)
    while True:
        message = hmac.digest(bytes.fromhex(secret), message, "sha256")
        for byte in message:
            if byte < _FAIR_BYTES:
                return byte % 6 + 1


def begin_epoch(game: StoredGame, salts: Sequence[str]) -> DiceEpoch:
    secret = secrets.token_hex(32)
    epoch = DiceEpoch(
        number=len(game.epochs) + 1,
        first_roll=game.rolls_made + 1,
        commitment=commitment_to(secret),
        secret=secret,
        salts=list(salts),
    )
    game.epochs.append(epoch)
    return epoch


def commitment_event(epoch: DiceEpoch) -> Event:
    text = f"The dice from roll {epoch.first_roll} on are committed to {epoch.commitment}."
    return Event(type="dice", text=text)


class GameDice:
    """Rolls for one transaction, and remembers the rolls for its history row."""

    def __init__(self, game: StoredGame) -> None:
        self._game = game
        self.rolls: list[Json] = []

    def __call__(self) -> int:
        epoch = self._game.epochs[-1]
        if epoch.secret is None:
            raise LookupError("a game in play has lost its dice secret")
        self._game.rolls_made += 1
        value = face(epoch.secret, epoch.salts, self._game.rolls_made)
        self.rolls.append({"number": self._game.rolls_made, "value": value})
        return value
