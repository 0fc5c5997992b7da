"""The computer's view of a finished game, worked out in a child process a piece at a time."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from http import HTTPStatus
from typing import NamedTuple, TypeVar

from fastapi.concurrency import run_in_threadpool

from app.features.computer.thinking import SavedPosition, Thinker
from app.features.computer.turns import saved_position
from app.features.review import second_opinion
from app.features.review.course import kept_positions
from app.features.review.keeping import findings_of
from app.features.review.schemas import Appraisal, Findings, Setback, TurnChances
from app.platform.caches import Cache
from app.platform.club import Club
from app.platform.problems import Problem
from app.record import history
from app.record.match import Match
from rules.computer.expert.hindsight import Reading, worst_turns
from rules.core import saving
from rules.core.units import Side

_Result = TypeVar("_Result")
_TOO_LARGE = ""

_kept = Cache[str](2_000_000, len)


class _Start(NamedTuple):
    """The position as a side began its turn, or as the game ended, when it has no `side`."""

    revision: int
    turn: int
    side: Side | None
    saved: SavedPosition


async def appraisal_of(club: Club, thinker: Thinker, match: Match, sender: int | str) -> Appraisal:
    """A game that the computer could not finish judging is not tried again."""
    key = match.id, match.stamp
    if (kept := _kept.get(key)) is None:
        async with club.lines.appraisals.turn(sender):
            if (kept := _kept.get(key)) is None:
                try:
                    kept = (await _appraise(club, thinker, match)).model_dump_json()
                except BrokenExecutor:
                    kept = _TOO_LARGE
                _kept[key] = kept
    if kept == _TOO_LARGE:
        raise Problem(HTTPStatus.CONFLICT, "The computer could not judge this game in its time.")
    return Appraisal.model_validate_json(kept)


async def _appraise(club: Club, thinker: Thinker, match: Match) -> Appraisal:
    async def ask(task: Callable[..., _Result], *starts: _Start) -> _Result:
        return await asyncio.wrap_future(thinker.run(partial(task, *(x.saved for x in starts))))

    findings, starts = await run_in_threadpool(_read, club, match)
    readings = [Reading(x.side, await ask(second_opinion.chances_in, x)) for x in starts]
    setbacks = []
    for fall in worst_turns(readings):
        start, sequel = starts[fall.start : fall.start + 2]
        setback = Setback(
            side=fall.side,
            turn=start.turn,
            revision=start.revision,
            before=round(fall.before, 3),
            after=round(fall.after, 3),
            expected=round(await ask(second_opinion.expectation, start), 3),
            orders=await ask(second_opinion.alternatives, start, sequel),
        )
        setbacks.append(setback)
    return _by_turn(findings, match.bookmarks.kept_from, starts, readings, setbacks)


def _read(club: Club, match: Match) -> tuple[Findings, list[_Start]]:
    with club.database.reading() as session:
        findings, last = findings_of(session, match), saved_position(session, match)
        set_up, starts = history.set_up_of(session, match), dict[tuple[int, Side], _Start]()
        for revision, position in kept_positions(session, match):
            turn, side = position.board["turn"], position.board["active"]
            if not side or (turn, side) in starts or revision < findings.turns[0].first_revision:
                continue
            step = saving.load(set_up.ruleset, set_up.scenario, position.state).step
            if not step.is_question:
                saved = last._replace(state=position.state)
                starts[turn, step.side] = _Start(revision, turn, step.side, saved)
    return findings, [*starts.values(), _Start(match.revision, findings.turns[-1].turn, None, last)]


def _by_turn(
    findings: Findings,
    kept_from: int,
    starts: Sequence[_Start],
    readings: Sequence[Reading],
    setbacks: list[Setback],
) -> Appraisal:
    """One turn ends as the next begins."""

    def at(index: int) -> dict[Side, float]:
        return {side: round(readings[index].of(side), 3) for side in Side}

    def after(turn: int) -> dict[Side, float] | None:
        later = next((index for index, x in enumerate(starts) if x.turn > turn), -1)
        return at(later) if starts[0].turn <= turn else None

    is_whole = findings.whole and kept_from <= findings.turns[0].first_revision
    return Appraisal(
        opening=at(0) if is_whole else None,
        turns=[TurnChances(turn=x.turn, chances=after(x.turn)) for x in findings.turns],
        setbacks=setbacks,
    )
