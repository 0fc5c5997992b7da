"""The results of the combat table, in words."""

from rules.core.prose import battle_report
from rules.core.units import force_name
from rules.dispersal.combat.battle import Battle
from rules.dispersal.position import DispersalPosition
from rules.dispersal.scenario import Code

MEANINGS = {
    Code.BR: "The defenders are eliminated, and the attackers break through",
    Code.DE: "The defenders are eliminated",
    Code.R2: "The defenders are Dispersed, and can be pushed back two hexes",
    Code.R1: "The defenders are Spent, and can be pushed back one hex",
    Code.DR: "The defenders are Dispersed, and can be pushed back two hexes",
    Code.DW: "The defenders are Dispersed, and withdraw one hex",
    Code.DW_IN_ORDER: "The defenders withdraw one hex",
    Code.D: "The defenders are Dispersed",
    Code.S: "The defenders are Spent",
    Code.NONE: "No effect",
    Code.X: "The defenders are eliminated if the attacker pays their strength; otherwise AE",
    Code.AD: "Attackers worth the defence are Dispersed",
    Code.D_AE: "The defenders are Dispersed, and attackers worth the defence are eliminated",
    Code.AE: "Attackers worth the defence are eliminated, and as many again Dispersed",
}


def spoken(code: Code) -> str:
    return "a blank" if code is Code.NONE else code


def recounted(position: DispersalPosition, battle: Battle, result: Code | None) -> str:
    """Who attacked what, and with what result if that is known."""
    attackers = force_name(position.units(battle.attackers))
    place = position.board.place_name(battle.hex)
    if result is None:
        return f"{attackers} attacked {place}."
    return battle_report(attackers, place, spoken(result), MEANINGS[result])
