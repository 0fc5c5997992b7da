"""Rules 5.2, 5.3 and 6.1: an attack from the first shot to the last retreat. Nobody is asked."""

from collections.abc import Sequence

from rules.core.events import Decided
from rules.core.prose import counted, listing
from rules.core.units import Unit, names
from rules.fire.combat.battle import Battle
from rules.fire.combat.fire import Fire, Fired
from rules.fire.combat.losses import take_losses
from rules.fire.combat.retreat import retreat_route
from rules.fire.position import FirePlay
from rules.fire.rulebook import Rule
from rules.fire.table import Effect, losses
from rules.fire.units import Mark
from rules.mechanics.effects import relocate


class Settled(Decided):
    """The server decided something for a stack, by a `roll` if there was a choice."""

    roll: int | None = None


def fight(play: FirePlay, battle: Battle) -> list[Unit]:
    """Resolve an attack, and return the attackers that are still in their places."""
    origins = {unit.id: unit.hex for unit in battle.attackers}
    labels = listing(play.position.board.label(stack[0].hex) for stack in battle.stacks)
    place = play.position.board.place_name(battle.hex)
    _note(play, battle.attackers, f"{place} is attacked from {labels}.", Rule.ATTACKING)
    _defensive_fire(play, battle)
    play.update(unit.marked(Mark.ATTACKED) for unit in play.position.surviving(origins))
    remaining = [x for x in play.position.surviving(origins) if x.hex == origins[x.id]]
    if remaining:
        _shoot(play, Fire(play.position, tuple(remaining), battle.defenders, defensive=False))
    return remaining


def _defensive_fire(play: FirePlay, battle: Battle) -> None:
    if not battle.defending_firers:
        text = f"{names(battle.defenders)} may not fire this turn."
        _note(play, battle.defenders, text, Rule.DEFENSIVE_FIRE)
        return
    stack, *others = battle.exposed
    if others:
        roll = play.roll()
        stack = battle.picked_by(roll)
        label = play.position.board.label(stack[0].hex)
        text = f"The defenders take aim at {label} (rolled {roll})."
        _note(play, battle.defenders, text, Rule.DEFENSIVE_FIRE, roll)
    _shoot(play, battle.defensive_fire(stack))


def _shoot(play: FirePlay, fire: Fire) -> None:
    board = play.position.board
    if not fire.strength:
        who = f"{names(fire.firers)} {'are' if fire.firers[1:] else 'is'}"
        text = f"{who} too weak to fire at the armor in {board.label(fire.hex)}."
        _note(play, fire.firers, text, Rule.STRENGTH)
        return
    roll = play.roll()
    result = fire.result(roll)
    effect = Effect.of(result)
    who = "Defensive fire" if fire.defensive else "The attackers' fire"
    text = (
        f"{who} against {board.place_name(fire.hex)}: strength {fire.strength}, "
        f"column {fire.column}, rolled {roll}. {effect.meaning}."
    )
    rule = Rule.DEFENSIVE_FIRE if fire.defensive else Rule.OFFENSIVE_FIRE
    figures = {"strength": fire.strength, "shift": fire.shift, "column": fire.column, "roll": roll}
    details = {"defensive": fire.defensive, "result": result, "factors": [*fire.factors()]}
    play.report(Fired, text, rule, fire.firers, fire.hex, **figures, **details)
    survivors = take_losses(play, fire.target, effect.mandatory, attacking=fire.defensive)
    if survivors and effect.option:
        _stand_or_retreat(play, fire, survivors, effect.option)


def _stand_or_retreat(play: FirePlay, fire: Fire, stack: Sequence[Unit], number: int) -> None:
    position, side = play.position, stack[0].side
    subject = f"The stack in {position.board.label(fire.hex)}"
    route = retreat_route(position, stack, fire.firers, number)
    if route is None:
        _note(play, stack, f"{subject} cannot retreat, and takes {losses(number)}.", Rule.RETREAT)
        take_losses(play, stack, number, attacking=fire.defensive)
        return
    roll = play.roll()
    if roll <= position.scenario.armies[side].stands_on:
        text = f"{subject} stands, and takes {losses(number)} (rolled {roll})."
        _note(play, stack, text, Rule.RESULTS, roll)
        take_losses(play, stack, number, attacking=fire.defensive)
        return
    toll = route.cost * position.scenario.zone_losses
    text = f"{subject} falls back {counted(number, 'hex', 'hexes')} (rolled {roll})"
    text += f", and takes {losses(toll)} in enemy zones of control." if toll else "."
    _note(play, stack, text, Rule.RETREAT, roll)
    if survivors := take_losses(play, stack, toll, attacking=fire.defensive):
        relocate(play, survivors, route.path, "retreat", Rule.RETREAT)


def _note(
    play: FirePlay, units: Sequence[Unit], text: str, rule: str, roll: int | None = None
) -> None:
    play.report(Settled, text, rule, units, units[0].hex, roll=roll)
