"""Two stacks change places, by ordinary moves in an order that never overfills a hex."""

from collections.abc import Iterator, Sequence

from rules.core.game import Game
from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from rules.core.units import Unit, ids
from rules.mechanics.outlines import Going, Outline, way_of_moving, ways
from rules.mechanics.sequences import Trial

_MOST_TRIES = 600
"""Orders. Two tall stacks can be taken apart in more ways than are worth trying."""
_SIDINGS = 4
"""The hexes that are tried for a party that steps aside."""


def swap(game: Game, unit_ids: Sequence[str]) -> Outline:
    """The units stand in two hexes, and each is to end in the other."""
    units = game.position.own_units(game.step.side, unit_ids)
    kinds = [way_of_moving(game, unit) for unit in units]
    hexes = [*dict.fromkeys(unit.hex for unit in units)]
    try:
        one, other = hexes
    except ValueError:
        raise Refusal(game.step.rule, "Units that swap must stand in exactly two hexes") from None
    search = _Search(game, kinds[0], {x.id: other if x.hex == one else one for x in units})
    starts = search.starts(Trial.of(game))
    if trial := next(filter(None, map(search.across, starts)), None):
        return Outline(trial, units)
    raise search.why_not()


class _Search:
    def __init__(self, game: Game, kind: type[Going], goals: dict[str, Hex]) -> None:
        self._game, self._kind, self._goals = game, kind, goals
        self._seen: set[tuple[Hex, ...]] = set()
        self._tries = 0

    def starts(self, trial: Trial) -> Iterator[Trial]:
        """The position as it is, and then with some who can move twice having stepped aside."""
        yield trial
        ends = set(self._goals.values())
        for party in self._parties(trial):
            open_to = ways(self._game, party[0], self._kind).keys() - ends
            for hex in sorted(open_to, key=lambda x: (sum(map(x.distance, ends)), x))[:_SIDINGS]:
                aside = trial.if_legal(self._order(party, hex))
                if aside and ways(aside.game, aside.game.position.unit(party[0].id), self._kind):
                    yield aside

    def across(self, trial: Trial) -> Trial | None:
        places = tuple(unit.hex for unit in trial.game.position.units(self._goals))
        if places == tuple(self._goals.values()):
            return trial
        if places in self._seen or self._tries > _MOST_TRIES:
            return None
        self._seen.add(places)
        for party in self._parties(trial):
            self._tries += 1
            after = trial.if_legal(self._order(party, self._goals[party[0].id]))
            if done := after and self.across(after):
                return done
        return None

    def why_not(self) -> Refusal:
        """What forbids one of the moves in itself, or else the lack of room."""
        trial, position = Trial.of(self._game), self._game.position
        rule, (one, other) = (
            position.rules.stacking.rule,
            position.board.labels(set(self._goals.values())),
        )
        for party in self._stacks(trial):
            try:
                trial.then(self._order(party, self._goals[party[0].id]))
            except Refusal as refusal:
                if refusal.rule != rule:
                    return refusal
        if self._tries > _MOST_TRIES:
            return Refusal(rule, f"No way to swap {one} and {other} was found; try fewer units")
        return Refusal(
            rule,
            f"{one} and {other} cannot swap: every move must end in a hex with room, and no unit "
            "can step aside and then move on. Move one of them to a third hex to make room",
        )

    def _stacks(self, trial: Trial) -> list[list[Unit]]:
        left = [x for x in trial.game.position.units(self._goals) if x.hex != self._goals[x.id]]
        return [[x for x in left if x.hex == hex] for hex in dict.fromkeys(x.hex for x in left)]

    def _parties(self, trial: Trial) -> list[list[Unit]]:
        stacks = self._stacks(trial)
        return [*stacks, *([unit] for stack in stacks if len(stack) > 1 for unit in stack)]

    def _order(self, party: Sequence[Unit], hex: Hex) -> Going:
        return self._kind(units=ids(party), to=self._game.position.board.label(hex))
