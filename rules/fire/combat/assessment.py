"""What an attack would do: the defensive fire to expect, and then the attackers' own."""

from collections.abc import Iterator

from rules.core.assessment import DIE, Assessment, Chance, Factor, chances
from rules.core.data import Data
from rules.core.prose import listing
from rules.core.units import ids
from rules.fire.combat.battle import Battle
from rules.fire.combat.fire import Fire
from rules.fire.combat.retreat import retreat_route
from rules.fire.rulebook import Rule
from rules.fire.table import Effect


class ExpectedFire(Data):
    """The defensive fire at the stack in `hex`, and the `probability` that it is the one picked."""

    hex: str
    probability: float
    strength: int
    shift: int
    column: str
    chances: tuple[Chance, ...]


class AttackAssessment(Assessment):
    """`units` are all that attack. The figures are for their fire at its present strength."""

    units: tuple[str, ...]
    strength: int
    shift: int
    column: str | None
    defensive_fire: tuple[ExpectedFire, ...]


def assess_attack(battle: Battle) -> AttackAssessment:
    fire = battle.full_fire
    answers = [x for x in map(battle.defensive_fire, battle.exposed) if x.strength]
    return AttackAssessment(
        summary=_summary(fire, answers),
        factors=(*_defensive_factors(battle, answers), *fire.factors(), *_prospects(fire)),
        chances=_chances(fire) if fire.strength else (),
        units=ids(battle.attackers),
        strength=fire.strength,
        shift=fire.shift,
        column=fire.column if fire.strength else None,
        defensive_fire=tuple(_expected(battle, answer) for answer in answers),
    )


def _summary(fire: Fire, answers: list[Fire]) -> str:
    columns = listing(dict.fromkeys(answer.column for answer in answers), "or")
    first = f"They fire first, on the {columns} column." if answers else "They cannot fire first."
    if not fire.strength:
        return f"{first} You are too weak to fire at armor."
    subject = "If unhurt, you" if answers else "You"
    return f"{first} {subject} fire {fire.strength}, on the {fire.column} column."


def _chances(fire: Fire) -> tuple[Chance, ...]:
    """The firer's best result first."""
    return chances(lambda roll: (fire.result(roll), Effect.of(fire.result(roll)).meaning))[::-1]


def _expected(battle: Battle, fire: Fire) -> ExpectedFire:
    return ExpectedFire(
        hex=battle.position.board.label(fire.hex),
        probability=sum(battle.picked_by(roll) == fire.target for roll in DIE) / len(DIE),
        strength=fire.strength,
        shift=fire.shift,
        column=fire.column,
        chances=_chances(fire),
    )


def _prospects(fire: Fire) -> Iterator[Factor]:
    """How the defenders would take a result."""
    position, defenders = fire.position, fire.target
    lengths = {Effect.of(fire.result(roll)).option for roll in DIE if fire.strength} - {0}
    if any(retreat_route(position, defenders, fire.firers, length) for length in lengths):
        stands_on = position.scenario.armies[defenders[0].side].stands_on
        text = f"The defenders choose losses over retreat {stands_on} times in {len(DIE)}"
        yield Factor(text=text, rule=Rule.RESULTS)
    elif lengths:
        text = "The defenders have no way to retreat, and take every result as losses"
        yield Factor(text=text, rule=Rule.RETREAT)


def _defensive_factors(battle: Battle, answers: list[Fire]) -> Iterator[Factor]:
    # Stacks that would draw the very same fire share their lines.
    alike: dict[tuple[Factor, ...], list[ExpectedFire]] = {}
    for fire in answers:
        alike.setdefault(tuple(fire.factors()), []).append(_expected(battle, fire))
    for factors, group in alike.items():
        aims = (x.hex + (f" ({x.probability:.0%})" if x.probability < 1 else "") for x in group)
        odds = ", ".join(
            f"{x.result if Effect.of(x.result).option else 'no effect'} ({x.probability:.0%})"
            for x in group[0].chances
        )
        text = f"Defensive fire against your stack in {listing(aims, 'or')}, "
        text += f"on the {group[0].column} column: {odds}"
        yield Factor(text=text, rule=Rule.DEFENSIVE_FIRE)
        for factor in factors:
            yield Factor(text=f"Defensive fire · {factor.text}", rule=factor.rule)
