"""What the position threatens and promises."""

from fastapi import APIRouter

router = APIRouter(prefix="/games/{game_id}", tags=["Games"])
