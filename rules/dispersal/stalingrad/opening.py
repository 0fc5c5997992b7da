"""Rule 11.2: in November, any units may begin entrenched."""

from collections.abc import Iterable, Iterator

from rules.core.steps import Offer, Phase
from rules.core.units import Unit, ids
from rules.dispersal.marks import Mark
from rules.dispersal.movement import Entrenching, why_not_entrench
from rules.dispersal.orders import Entrench
from rules.dispersal.position import DispersalPosition
from rules.dispersal.stalingrad.rulebook import OwnRule


class EntrenchingBeforePlay(Entrenching):
    caption = "Begin entrenched"
    marks = (Mark.ENTRENCHED,)
    rule = OwnRule.OPENING_ENTRENCHMENT


class OpeningEntrenchment(Phase[DispersalPosition]):
    id = "opening_entrenchment"
    title = "Entrenchment before play"
    rule = OwnRule.OPENING_ENTRENCHMENT
    actions = (EntrenchingBeforePlay,)

    def candidates(self, position: DispersalPosition) -> list[Unit]:
        return [unit for unit in position.on_map(self.side) if not why_not_entrench(position, unit)]

    def prompt(self, position: DispersalPosition) -> str:
        if self.candidates(position):
            return "Choose the units that begin entrenched, at no cost. Then end the phase."
        return "All your units are entrenched. End the phase."

    def left_undone(self, position: DispersalPosition) -> Iterator[str]:
        is_begun = any(Mark.ENTRENCHED in unit.marks for unit in position.on_map(self.side))
        if not is_begun and self.candidates(position):
            yield f"No unit begins entrenched, though it costs nothing (rule {self.rule})."

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        if units := self.candidates(position):
            yield Offer(Entrench(units=ids(units)), "Entrench every unit")
        yield from super().offers(position)
