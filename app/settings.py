"""Settings, from HEXPOST_* environment variables."""

from pathlib import Path

from pydantic import Field, HttpUrl
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HEXPOST_", env_ignore_empty=True, frozen=True)

    database_url: str = "sqlite:///hexpost.db"
    base_url: HttpUrl | None = None
    """The address that members use. Without it, links take the address of the request."""
    scenario_folder: Path | None = None
    """The club's own scenarios."""
    session_days: int = Field(default=90, ge=1, le=400)
    holiday_days: int = Field(default=30, ge=0, le=366)
    """Each member's allowance for a calendar year."""
    max_open_games: int = Field(default=200, ge=1)
    """A member's games that wait for an opponent."""
    max_body_bytes: int = Field(default=20_000_000, ge=1)
