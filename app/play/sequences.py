"""Several orders, given as one."""

from fastapi import APIRouter

router = APIRouter(prefix="/games/{game_id}", tags=["Games"])
