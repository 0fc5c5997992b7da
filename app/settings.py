"""Settings, from HEXPOST_* environment variables."""

from pathlib import Path
from typing import Annotated

import limits
from pydantic import AfterValidator, Field, HttpUrl
from pydantic_settings import BaseSettings, SettingsConfigDict


def _rate(text: str) -> str:
    try:
        limits.parse(text)
    except ValueError as error:
        raise ValueError("a rate looks like 10/minute or 500/hour") from error
    return text


RateText = Annotated[str, AfterValidator(_rate)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HEXPOST_", env_ignore_empty=True, frozen=True)

    database_url: str = "sqlite:///hexpost.db"
    database_wait_seconds: float = Field(default=10, gt=0, le=600)
    """How long a request waits for a lock or a connection before it is answered with 503."""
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

    sign_up_rate: RateText = "2000/hour"
    sign_in_rate: RateText = "1000/minute"
    wrong_password_rate: RateText = "10/minute"  # noqa: S105 - no password
    """For one name from one address, so that a stranger does not lock the member out."""
    guessing_rate: RateText = "50/minute"
    """Wrong passwords for one name, from all addresses together."""
    account_rate: RateText = "60/hour"
    chat_rate: RateText = "120/minute"
    order_rate: RateText = "60000/minute"
    suggestion_rate: RateText = "600/minute"
