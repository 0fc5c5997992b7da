from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.platform.database import StoredRow


class Checkpoint(StoredRow):
    """A revision at which `side` was handed the game, and that no going back has cancelled."""

    __tablename__ = "checkpoints"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    revision: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    side: Mapped[str]
    title: Mapped[str]
