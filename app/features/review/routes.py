"""The review's page and its data."""

from fastapi import APIRouter

api = APIRouter(prefix="/games/{game_id}", tags=["Games"])
pages = APIRouter()
