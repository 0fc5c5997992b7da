"""Rule 6.1: the roll, and what each result asks of the two sides."""

from dataclasses import replace

from rules.core.units import Side, ids
from rules.europa.combat.advance import AdvanceAfterCombat
from rules.europa.combat.assessment import Odds
from rules.europa.combat.battle import Battle, BattleStep
from rules.europa.combat.losses import Losses
from rules.europa.combat.retreat import FallingBack
from rules.europa.combat.table import Code, Reading
from rules.europa.combat.toll import Toll
from rules.europa.counters import Role, printed_total
from rules.europa.effects import take_loss
from rules.europa.position import EuropaPlay
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import bound_to_retreat, casualties, fall_with_their_stacks
from rules.europa.special.low_odds import AfterOverrun
from rules.mechanics.combat import report_roll
from rules.mechanics.effects import eliminate
from rules.mechanics.odds import Fought


def resolve(play: EuropaPlay, battle: Battle) -> list[BattleStep]:
    """Roll, and carry out what needs no choice. Gives the losses, retreat and advance to come."""
    odds, roll = Odds(play.position, battle), play.roll()
    _report(play, odds, roll)
    reading = odds.reading(roll)
    losses, beaten = _main_result(play, odds, reading.code)
    fall_with_their_stacks(play, battle.stacks)
    steps: list[BattleStep] = [*losses, *_attrition(odds, reading)]
    if beaten:
        pending = bound_to_retreat(play.position, battle.force(beaten))
        steps.append(FallingBack(beaten, battle, pending=pending))
    if battle.is_overrun:
        steps.append(AfterOverrun(battle.attacker, battle, odds.lets_movers_on(roll)))
    elif beaten is not battle.attacker:
        steps.append(AdvanceAfterCombat(battle.attacker, battle))
    decided = replace(battle, result=reading.code)
    return [replace(step, battle=decided) for step in steps]


def _main_result(play: EuropaPlay, odds: Odds, code: Code) -> tuple[list[Losses], Side | None]:
    """The losses that are still to be chosen, and the side whose survivors retreat."""
    attacker = odds.battle.attacker
    defender = attacker.enemy
    forces = {attacker: casualties(odds.attackers), defender: casualties(odds.defenders)}
    strength = {x: printed_total(force, odds.battle.role(x)) for x, force in forces.items()}
    match code:
        case Code.AS:
            return [], None
        case Code.DR:
            return [], defender
        case Code.AH:
            return [_losses(odds, attacker, strength[attacker] / 2)], None
        case Code.DH:
            return [_losses(odds, defender, strength[defender] / 2)], defender
        case Code.AE | Code.DE:
            loser = attacker if code is Code.AE else defender
            take_loss(play, forces[loser], Rule.RESULTS)
            return [], loser
        case Code.DA:
            eliminate(play, odds.defenders, "annihilated", Rule.RESULTS)
            return [], None
        case Code.EX | Code.HX:
            weaker = attacker if strength[attacker] < strength[defender] else defender
            take_loss(play, forces[weaker], Rule.RESULTS)
            owed = strength[weaker] if code is Code.EX else strength[weaker] / 2
            return [_losses(odds, weaker.enemy, owed)], weaker


def _losses(odds: Odds, side: Side, strength: float) -> Losses:
    """Rule 6.3: half is owed by the units that gave armor or antitank effects, if they have it."""
    battle = odds.battle
    providers = (odds.attack_armor if side is battle.attacker else odds.defense_armor).providers
    required = min(strength / 2, printed_total(providers, battle.role(side)))
    toll = Toll(strength=strength, required=required, providers=ids(providers))
    return Losses(side, battle, toll, _liable(odds, side))


def _liable(odds: Odds, side: Side) -> tuple[str, ...]:
    return ids(casualties(odds.position.units(odds.battle.force(side))))


def _attrition(odds: Odds, reading: Reading) -> list[Losses]:
    """Rules 6.4 and 6.5. Only the attacker's is capped, and neither has required losses."""
    battle, res = odds.battle, odds.position.scenario.attrition.res
    if reading.attacker_attrition:
        toll = Toll(res=res, strength=printed_total(odds.defenders, Role.DEFENSE))
        return [Losses(battle.attacker, battle, toll, _liable(odds, battle.attacker))]
    if reading.defender_attrition:
        defender = battle.attacker.enemy
        return [Losses(defender, battle, Toll(res=res), _liable(odds, defender))]
    return []


def _report(play: EuropaPlay, odds: Odds, roll: int) -> None:
    battle, board = odds.battle, play.position.board
    verb = "tried to overrun" if battle.is_overrun else "attacked"
    text = (
        f"{odds.attacking_force} {verb} {board.place_name(battle.hex)}, "
        f"{odds.summary()}. Roll {roll}: {odds.cell(roll)}. {odds.meaning(roll)}."
    )
    rule = Rule.LOW_ODDS if battle.is_overrun else Rule.RESULTS
    report_roll(
        play, Fought, text, rule, battle, odds.assessment(), roll=roll, result=odds.cell(roll)
    )
