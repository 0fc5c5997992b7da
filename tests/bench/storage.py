"""A club's database behind the server's back, for what the API cannot do or would take long over.

Everything here works on the first release's tables too.
"""

import tempfile
import uuid
from pathlib import Path

from sqlalchemy import NullPool, create_engine, inspect, text

from app.platform.settings import Settings
from app.record.dice import commitment_to

_DICE = "UPDATE dice_epochs SET secret = :secret, commitment = :commitment WHERE game_id = :game"
_EARLIER = """UPDATE games SET updated_at = datetime(updated_at, :by),
    finished_at = datetime(finished_at, :by) WHERE id = :copy"""


class Storage:
    def __init__(self, url):
        url = Settings(database_url=url).database_url
        self.engine = create_engine(url, poolclass=NullPool)
        tables = inspect(self.engine).get_multi_columns()
        self._columns = {name: [x["name"] for x in found] for (_, name), found in tables.items()}

    def set_dice(self, game_id, secret):
        """Before the game begins, so that its rolls are the same in every run."""
        dice = {"game": game_id, "secret": secret, "commitment": commitment_to(secret)}
        with self.engine.begin() as connection:
            assert connection.execute(text(_DICE), dice).rowcount == 1
            self._outdate(connection, game_id)

    def fill(self, models, count):
        """Store `count` more games, as copies of `models` at different times."""
        copies = [
            {"game": models[n % len(models)], "copy": uuid.uuid4().hex[:12], "by": f"-{n} minutes"}
            for n in range(1, count + 1)
        ]
        keys = {"games": "id"} | {x: "game_id" for x, y in self._columns.items() if "game_id" in y}
        with self.engine.begin() as connection:
            for table, key in keys.items():
                connection.execute(self._copying(table, {key: ":copy"}, f"{key} = :game"), copies)
            connection.execute(text(_EARLIER), copies)

    def lengthen(self, game_id, latest, wanted):
        """Repeat a game's last two revisions, which must cancel out, up to revision `wanted`."""
        shifts = [{"game": game_id, "by": by} for by in range(2, wanted - latest + 1, 2)]
        last_two = f"game_id = :game AND number IN ({latest - 1}, {latest})"
        changed = {"number": "number + :by", "idempotency_key": "NULL"}
        copying = self._copying("revisions", changed, last_two)
        moving = text("UPDATE games SET revision = revision + :by WHERE id = :game")
        with self.engine.begin() as connection:
            connection.execute(copying, shifts)
            connection.execute(moving, shifts[-1])
            self._outdate(connection, game_id)
        return latest + shifts[-1]["by"]

    def revisions(self):
        with self.engine.connect() as connection:
            return connection.scalar(text("SELECT count(*) FROM revisions"))

    def compact_bytes(self):
        """The size of SQLite's file, with its write-ahead log taken in and no free pages."""
        with tempfile.TemporaryDirectory() as folder, self.engine.connect() as connection:
            copy = Path(folder, "compact.db")
            connection.execute(text("VACUUM INTO :copy"), {"copy": str(copy)})
            return copy.stat().st_size

    def _copying(self, table, changed, condition):
        values = ", ".join(changed.get(name, f'"{name}"') for name in self._columns[table])
        return text(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {condition}")  # noqa: S608

    def _outdate(self, connection, game_id):
        """A worker trusts the match that it remembers for as long as the stamp is the same."""
        if "stamp" in self._columns["games"]:
            stamping = text("UPDATE games SET stamp = :stamp WHERE id = :game")
            connection.execute(stamping, {"game": game_id, "stamp": uuid.uuid4().hex[:16]})
