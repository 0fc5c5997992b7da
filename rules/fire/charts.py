"""The family's tables as the rulebook prints them."""

from rules.core.assessment import DIE
from rules.core.prose import counted, listing
from rules.core.ruleset import Chart
from rules.fire.combat.battle import pick
from rules.fire.scenario import FireScenario, Stacking
from rules.fire.table import losses


def shared_charts(scenario: FireScenario) -> dict[str, Chart]:
    table = scenario.fire_table
    return {
        "combat": Chart(["Die", *table.headings], [[str(x), *table.rows[x]] for x in DIE]),
        "stacking": Chart(
            ["Side", "Stands alone", "Of any formations", "Of one formation"],
            [[side.label, *_limits(army.stacking)] for side, army in scenario.armies.items()],
        ),
        "picks": Chart(
            ["Stacks to pick from", *(f"Roll {roll}" for roll in DIE)],
            [[str(count), *(str(pick(roll, count) + 1) for roll in DIE)] for count in range(2, 7)],
        ),
        "terrain": _terrain(scenario),
        "shifts": _shifts(scenario),
        "results": _results(scenario),
        "advance": Chart(
            ["Type", "Hexes"],
            [[kind.capitalize(), str(hexes)] for kind, hexes in scenario.advance.items()],
        ),
    }


def _limits(limits: Stacking) -> list[str]:
    return [
        listing(f"a {size}" for size in limits.alone).capitalize() or "None",
        counted(limits.mixed, "unit"),
        counted(limits.same_formation, "unit") if limits.same_formation else "All its units",
    ]


def _terrain(scenario: FireScenario) -> Chart:
    rows = [[terrain.capitalize(), str(x.cost)] for terrain, x in scenario.terrain.items()]
    for kind, cost in scenario.crossings.items():
        if rivers := [river.name for river in scenario.map.rivers if river.kind is kind]:
            rows.append([f"Across the {listing(rivers, 'or')}", f"+{cost}"])
    rows.append(["Along a road, whatever the ground or river", str(scenario.road_cost)])
    return Chart(["Ground", "Movement points"], rows)


def _shifts(scenario: FireScenario) -> Chart:
    attackers, both = "The attackers' fire", "All fire"
    shifts = [
        *((f"{name.capitalize()} hex", x.shift, attackers) for name, x in scenario.terrain.items()),
        *((f"River, in {name}", x.river_shift, attackers) for name, x in scenario.weather.items()),
        ("Heavy armor in the target", scenario.heavy_armor_shift, both),
    ]
    rows = [[reason, f"{columns} left", whose] for reason, columns, whose in shifts if columns]
    for side, army in scenario.armies.items():
        if army.fire_shift:
            rows.append(["Fire superiority", f"{army.fire_shift} right", f"All {side.label} fire"])
    return Chart(["Reason", "Columns", "Applies to"], rows)


def _results(scenario: FireScenario) -> Chart:
    rows = [
        [f"{side.label} stacks stand on a roll of", f"{army.stands_on} or less"]
        for side, army in scenario.armies.items()
    ]
    rows.append(["One loss costs armor", counted(scenario.armor_step, "strength point")])
    rows.append(["Each enemy zone hex in a retreat costs", losses(scenario.zone_losses)])
    return Chart(["Figure", "In this scenario"], rows)
