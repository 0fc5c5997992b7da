from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from app.platform.database import StoredRow


class ScenarioVersion(StoredRow):
    """A scenario as it was when a game began, so that editing its files changes no game."""

    __tablename__ = "scenario_versions"

    digest: Mapped[str] = mapped_column(primary_key=True)
    """The SHA-256 of `document`."""
    document: Mapped[str] = mapped_column(Text)
