"""Declaring the next attack, once the engine's own assessment has borne the plan out."""

from collections.abc import Iterable, Sequence
from functools import partial

from rules.computer.attacks import Staff
from rules.computer.doctrine import Sortie, results_in
from rules.computer.layout import Layout
from rules.computer.reasons import battles
from rules.computer.rehearsal import Rehearsal
from rules.core.hexes import Hex
from rules.core.orders import Attack
from rules.core.refusal import Refusal


def fight(rehearsal: Rehearsal, layout: Layout) -> None:
    """Make the best attack from where the units stand. Returns only if none is worth making."""
    situation = layout.situation
    able = {unit.id for unit in situation.units if situation.umpire.may_attack(unit)}
    staff = Staff(layout, {x: {} for x in able - situation.outlook.held_back(layout.doctrine)})
    if owed := sorted(layout.situation.umpire.owed):
        _meet_obligations(rehearsal, layout, staff, owed)
    for main, *_ in list(staff.operations()):
        assault = staff.reinforced(main)
        _strike(rehearsal, layout, staff, assault.target, assault.sorties)


def _strike(
    rehearsal: Rehearsal, layout: Layout, staff: Staff, target: Hex, sorties: Sequence[Sortie]
) -> None:
    """Attack, unless the engine refuses or its odds are not worth taking."""
    order = _order(layout, target, sorties)
    gain = _assessed(rehearsal, staff, order)
    if gain is not None and gain > 0:
        if prelude := layout.doctrine.prelude(order):
            rehearsal.give(prelude, partial(battles.prelude, order))
        rehearsal.give(order, partial(battles.strike, layout, staff, order))


def _meet_obligations(
    rehearsal: Rehearsal, layout: Layout, staff: Staff, owed: Sequence[Hex]
) -> None:
    game, board = rehearsal.game, rehearsal.game.position.board
    orders = [_order(layout, x.target, x.sorties) for x in map(staff.forced, owed) if x]
    for unit in layout.situation.units:
        if not board.neighbours[unit.hex].isdisjoint(owed):
            offers = (order for order, _ in game.offers(rehearsal.side, unit.id))
            orders += [x for x in offers if isinstance(x, Attack) and board.hex(x.hex) in owed]
    gains = {order: _assessed(rehearsal, staff, order) for order in dict.fromkeys(orders)}
    if legal := {order: gain for order, gain in gains.items() if gain is not None}:
        best = max(legal, key=legal.__getitem__)
        rehearsal.give(best, partial(battles.obligation, best))


def _order(layout: Layout, target: Hex, sorties: Iterable[Sortie]) -> Attack:
    label = layout.situation.position.board.label(target)
    return Attack(units=tuple(unit.id for unit, _ in sorties), hex=label)


def _assessed(rehearsal: Rehearsal, staff: Staff, order: Attack) -> float | None:
    """What an attack is worth by its preview, or None if it is illegal."""
    game = rehearsal.game
    try:
        assessment = game.preview(rehearsal.side, order).assessment
    except Refusal:
        return None
    results = results_in(assessment, staff.throws)
    sorties = [(unit, unit.hex) for unit in game.position.units(order.units)]
    return staff.gain(results, sorties, game.position.board.hex(order.hex)) if results else None
