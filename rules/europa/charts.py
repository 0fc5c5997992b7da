"""The family's tables as the rulebook prints them."""

from rules.core.charts import common_charts
from rules.core.prose import counted, listing
from rules.core.ruleset import Chart
from rules.core.units import Counter, Side, factor_line
from rules.eastern_front import Kind
from rules.europa.combat.table import ArmorChart
from rules.europa.figures import Costs
from rules.europa.marks import BADGES
from rules.europa.scenario import EuropaScenario
from rules.europa.special.charts import special_chart


def shared_charts(scenario: EuropaScenario) -> dict[str, Chart]:
    return {
        **common_charts(scenario, BADGES),
        "units": _units(scenario),
        "sizes": _sizes(scenario),
        "types": _types(scenario),
        "weather": _weather(scenario),
        "terrain": _terrain(scenario),
        "combat": scenario.combat_table.chart(highest_first=False),
        "armor": _armor(scenario.standard_armor),
        "reduced_armor": _armor(scenario.reduced_armor),
        "sides": _sides(scenario),
        "pools": _pools(scenario),
        "figures": _figures(scenario),
        "special": special_chart(scenario),
    }


def _signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else "-"


def _costs(costs: Costs, sign: str = "") -> str:
    return f"{sign}{costs.foot} / {sign}{costs.motorised}"


def _type(counter: Counter) -> str:
    words = [counter.kind, counter.size]
    is_headquarters = counter.kind is Kind.HEADQUARTERS
    return " ".join([counter.nation.capitalize(), *(words[::-1] if is_headquarters else words)])


def _units(scenario: EuropaScenario) -> Chart:
    return Chart(
        ["Unit", "Formation", "Type", "Factors", "Cadre"],
        [
            [
                x.name,
                x.formation or "",
                _type(x),
                factor_line(x.attack, x.defense, x.movement),
                str(x.cadre or ""),
            ]
            for x in scenario.counters
        ],
    )


def _sizes(scenario: EuropaScenario) -> Chart:
    sizes = [*scenario.regimental_equivalents.items(), ("cadre", scenario.cadre_res)]
    return Chart(["Size", "REs"], [[size.capitalize(), f"{res:g}"] for size, res in sizes])


def _types(scenario: EuropaScenario) -> Chart:
    return Chart(
        ["Type", "Moves", "AECA", "AECD", "ATEC"],
        [
            [kind.capitalize(), "motorised" if x.motorised else "on foot", x.aeca, x.aecd, x.atec]
            for kind, x in scenario.unit_types.items()
        ],
    )


def _weather(scenario: EuropaScenario) -> Chart:
    return Chart(
        ["Weather", "Off the road, foot / motorised", "Die", "Supply leg", "Rivers"],
        [
            [
                scenario.weather_name(weather),
                _costs(x.off_road, "+"),
                _signed(x.modifier),
                counted(x.supply_leg, "hex", "hexes"),
                "Frozen" if x.freezes_rivers else "Open",
            ]
            for weather, x in scenario.weather.items()
        ],
    )


def _terrain(scenario: EuropaScenario) -> Chart:
    rows = [
        [
            terrain.capitalize(),
            _costs(x.cost),
            f"{x.attack:.0%}",
            _signed(x.modifier),
            "Cancelled" if x.cancels_armor else "",
        ]
        for terrain, x in scenario.terrain.items()
    ]
    for kind, x in scenario.crossings.items():
        rows.append([f"Across a {kind} river", _costs(x.cost, "+"), f"{x.attack:.0%}", "-", ""])
    road = scenario.movement.road
    rows.append(["Along a road, in place of all else", f"{road} / {road}", "", "", ""])
    rows.append(["Leaving an enemy zone", _costs(scenario.movement.leaving_zone, "+"), "", "", ""])
    return Chart(["Ground", "Points, foot / motorised", "Attack", "Die", "AECA and AECD"], rows)


def _armor(chart: ArmorChart) -> Chart:
    return Chart(
        ["Share", "AECA", "AECD", "ATEC"],
        [
            ["All" if row.least == 1 else row.share, *map(_signed, (row.aeca, row.aecd, row.atec))]
            for row in chart
        ],
    )


def _sides(scenario: EuropaScenario) -> Chart:
    sides = [scenario.sides[side] for side in Side]
    return Chart(
        ["Figure", *(side.label for side in Side)],
        [
            ["Supply edges", *(listing(x.supply_edges) for x in sides)],
            ["Linked cities that make a source", *(str(x.linked_cities or "-") for x in sides)],
            ["Edges that eliminate a retreating unit", *(listing(x.fatal_edges) for x in sides)],
            ["Rail capacity a turn, in REs †", *(str(x.rail_capacity) for x in sides)],
            ["Replacements go to †", *(listing(map(str.title, x.replaceable)) for x in sides)],
        ],
    )


def _pools(scenario: EuropaScenario) -> Chart:
    titles = [f"{side.label} {pool}" for pool in ("air", "replacements") for side in Side]
    return Chart(
        ["Date", *titles],
        [
            [x.date, *(str(pool.get(side, 0)) for pool in (x.air, x.replacements) for side in Side)]
            for x in scenario.calendar
        ],
    )


def _figures(scenario: EuropaScenario) -> Chart:
    movement, supply, stacking = scenario.movement, scenario.supply, scenario.stacking
    figures = {
        "Weather zone †": scenario.weather_zone,
        "Weather zones without attrition": listing(scenario.attrition.ignored_in_zones),
        "Attrition, in REs": f"{scenario.attrition.res:g}",
        "Stacking: units of any size †": stacking.units,
        "Stacking: further REs of smaller units †": stacking.smaller_res,
        "Stacking: further artillery units †": stacking.artillery,
        "Odds for an overrun without a roll": f"{movement.overrun_odds}:1",
        "Extra movement points for an overrun †": movement.overrun_cost,
        "Capacity for each RE on low-capacity track": movement.low_capacity_load,
        "Hexes of low-capacity track that carry supply": supply.low_capacity_hexes,
        "Highest roll on which a starving unit surrenders †": supply.surrender_roll,
        "Most air points for one side in a battle †": scenario.air_per_battle,
        "Least distance from the enemy for an arrival †": scenario.arrival_distance,
        "Replacement points for a motorised strength point †": scenario.motorised_price,
    }
    return Chart(["Figure", "In this scenario"], [[x, str(value)] for x, value in figures.items()])
