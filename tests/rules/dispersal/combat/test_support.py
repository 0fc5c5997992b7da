"""Rule 5.5: mutual support. A hex in row E touches its own number and the next in rows D and F."""

import pytest

from rules.dispersal.combat.support import Obligations
from tests.rules.dispersal.positions import BARE, army, division, position
from tests.rules.positions import END_PHASE, PASS, attack, hexes, retreat


def attacks(axis, soviet, ground=BARE, **rest):
    return position(ground, "axis prepared_attacks", axis=axis, soviet=soviet, **rest)


@pytest.mark.parametrize(
    ("side", "neighbour", "dispersed", "supports"),
    [
        ("soviet", "su-62-army", "", True),
        ("soviet", "su-5-tank-army", "", True),
        ("soviet", "su-62-army", "F6", False),
        ("soviet", "su-1-tank", "", False),
        ("axis", "ge-6-army", "", True),
        ("axis", "ge-17-corps", "", True),
        ("axis", "ge-17-corps", "F6", False),
        ("axis", "ge-16-pz", "", False),
        ("axis", "ro-3-army", "", False),
    ],
)
def test_who_supports_a_neighbour(side, neighbour, dispersed, supports):
    attacker = "axis" if side == "soviet" else "soviet"
    forces = {attacker: {"E5": division(4)}, side: {"F5": division(1), "F6": neighbour}}
    game = position(BARE, f"{attacker} prepared_attacks", dispersed=dispersed, **forces)
    assert game.destinations("E5") == hexes("F6" if supports else "F5 F6")
    if supports:
        assert game.refusal(attack("E5", "F5")).rule == "5.5"


def test_nobody_has_to_attack():
    game = attacks({"E5": division(4)}, {"F5": army(2), "F6": army(2)})
    assert game.actors() == set()
    game.give(END_PHASE)
    assert game.waiting_for == ("axis", "movement")


def test_an_obligation_must_be_met_before_the_phase_ends():
    game = attacks({"E5": [division(2), division(2)]}, {"F5": army(2), "F6": army(2)})
    assert game.refusal(attack("E5", "F5")).rule == "5.5"
    assert "oblige you to attack F6" in game.preview(attack("e5", "F5")).warnings[0]
    game.give(attack("e5", "F5"), dice=[2])
    assert game.offers() == []
    assert game.refusal(END_PHASE).rule == "5.5"
    game.give(attack("e5-2", "F6"), dice=[2])
    assert game.offers() == [END_PHASE]


def test_an_attack_is_refused_if_what_is_left_is_below_one_to_five():
    game = attacks({"E5": [division(4), division(1)]}, {"F5": army(2), "F6": army(6)})
    assert game.refusal(attack("e5", "F5")).rule == "5.5"
    assert game.offers("e5") == [attack("e5", "F6")]
    assert game.offers("e5-2") == [attack("e5-2", "F5")]


def test_a_unit_that_an_obligation_needs_cannot_be_used_elsewhere():
    game = attacks(
        {"E5": division(2), "E6": division(2)},
        {"F5": division(2), "F6": army(2), "D7": division(1)},
    )
    game.give(attack("E5", "F5"), dice=[2])
    assert game.destinations("E6") == hexes("F6")
    assert game.refusal(attack("E6", "D7")).rule == "5.5"


def test_obligations_run_along_a_chain():
    armies = dict.fromkeys(["F4", "F5", "F6"], army(2))
    short = attacks(dict.fromkeys(["E4", "E5"], division(2)), armies)
    assert short.refusal(attack("E4", "F4")).rule == "5.5"

    game = attacks(dict.fromkeys(["E4", "E5", "E6"], division(2)), armies)
    game.give(attack("E4", "F4"), dice=[2])
    assert game.refusal(attack("E5 E6", "F6")).rule == "5.5"
    game.give(attack("E5", "F5"), dice=[2])
    assert game.view["focus"] == "F6"
    game.give(attack("E6", "F6"), dice=[2])
    assert game.offers() == [END_PHASE]


def test_an_attack_in_the_first_phase_meets_no_obligation_in_the_second():
    game = attacks({"E6": division(2), "E5": division(2)}, {"F5": division(1), "F6": army(2)})
    game.give(attack("E6", "F6"), dice=[2])
    assert game.destinations("E5") == hexes("F5")
    game.skip_to("axis", "operational_attacks")
    assert game.destinations("E5") == hexes("F6")


def test_an_obligation_that_a_retreat_makes_impossible_lapses():
    game = attacks(
        {"E5": [division(2), division(1)], "F8": division(4)},
        {"F5": division(2), "F6": army(4), "F7": division(4)},
    )
    game.give(attack("e5", "F5"), dice=[2])
    game.give(attack("F8", "F7"), dice=[5])
    game.give(PASS)
    game.give(retreat("f7", "F6"))
    game.give(PASS)
    assert "F6 can no longer be met" in game.log[-1].text
    assert game.offers() == [END_PHASE]


@pytest.mark.parametrize(("stacks", "legal"), [(30, True), (29, False)])
def test_the_search_stays_small_on_a_long_continuous_front(monkeypatch, stacks, legal):
    """Each of 30 armies takes two attackers, so a line that is one stack short cannot attack."""
    length, searches, search = 30, [], Obligations._search
    wide = {**BARE, "map": {**BARE["map"], "grid": {"rows": 15, "columns": 40, "hex_km": 24}}}
    axis = {f"K{column + 1}": [division(1), division(1)] for column in range(stacks)}
    game = attacks(axis, {f"L{column + 1}": army(10) for column in range(length)}, wide)

    def counted_search(*arguments):
        searches.append(arguments)
        assert len(searches) < 10 * length**2
        return search(*arguments)

    monkeypatch.setattr(Obligations, "_search", counted_search)
    assert bool(game.offers(f"K{length // 2}")) == legal
    assert len(searches) >= length // 2
