"""Rule 9.7: Soviet rail movement, on a line along row E with a branch from E5."""

import pytest

from tests.rules.dispersal.positions import army, bare, division, position
from tests.rules.positions import hexes, move, rail

LINES = bare(railways=["E2 E3 E4 E5 E6 E7 E8 E9 E10", "E5 D5 C5", "F10 F11"])
AS_FAR_AS_E6 = hexes("E9 E8 E7 E6")
ALL_THE_WAY = AS_FAR_AS_E6 | hexes("E5 E4 E3 E2 D5 C5")


def trains(soviet=None, **rest):
    soviet = {"E10": army(3), **(soviet or {})}
    return position(LINES, "soviet replacements", soviet=soviet, **rest)


def test_a_unit_goes_any_distance_along_its_railway_and_is_dispersed():
    game = trains({"K9": division(1)}, entrenched="E10")
    assert game.destinations("E10") == game.accepted(rail, "E10") == ALL_THE_WAY
    assert game.refusal(rail("E10", "F10")).rule == "9.7"
    game.give(rail("E10", "E2"))
    assert game.marks("E2") == {"dispersed"}
    assert game.refusal(rail("E2", "E3")).rule == "2.4"
    game.skip_to("soviet", "movement")
    assert game.refusal(move("E2", "F2")).rule == "2.4"
    game.skip_to("soviet", "replacements", turn=3)
    assert game.marks("E2") == set()


def test_any_undispersed_unit_may_take_a_train_even_a_spent_one():
    game = trains(spent="E10")
    assert game.destinations("E10") == game.accepted(rail, "E10") == ALL_THE_WAY
    game.give(rail("E10", "E2"))
    assert game.marks("E2") == {"dispersed", "spent"}


def test_a_dispersed_unit_takes_no_train():
    game = trains(dispersed="E10")
    assert game.destinations("E10") == set()
    assert game.refusal(rail("E10", "E9")).rule == "2.4"


def test_a_unit_must_already_stand_on_the_railway():
    game = trains({"D9": division(1)})
    assert game.destinations("D9") == set()
    assert game.refusal(rail("D9", "E9")).rule == "9.7"


@pytest.mark.parametrize(
    ("axis", "dispersed", "reach"),
    [
        ({"E5": "ge-71-div"}, "E5", AS_FAR_AS_E6),
        ({"E5": "ro-6-corps"}, "", AS_FAR_AS_E6),
        ({"F5": "ge-17-corps"}, "", AS_FAR_AS_E6),
        ({"F5": "ge-6-army"}, "", AS_FAR_AS_E6),
        ({"F5": "ge-6-army"}, "F5", ALL_THE_WAY),
        ({"F5": "ge-16-pz"}, "", ALL_THE_WAY),
        ({"F5": "ro-3-army"}, "", ALL_THE_WAY),
    ],
)
def test_axis_units_block_the_line_and_german_corps_and_armies_its_neighbours(
    axis, dispersed, reach
):
    game = trains(axis=axis, dispersed=dispersed)
    assert game.destinations("E10") == reach
    if reach == AS_FAR_AS_E6:
        assert game.refusal(rail("E10", "E2")).rule == "9.7"


def test_a_friendly_unit_keeps_the_line_open_beside_a_german_corps():
    game = trains({"E5": division(1)}, axis={"F5": "ge-17-corps"})
    assert game.destinations("E10") == AS_FAR_AS_E6 | hexes("E5 D5 C5")


def test_a_train_passes_a_full_hex_but_does_not_stop_there():
    game = trains({"E8": army(2)})
    assert game.destinations("E10") == ALL_THE_WAY - {"E8"}
    assert game.refusal(rail("E10", "E8")).rule == "3.1"


@pytest.mark.parametrize("at", ["axis reinforcements", "axis movement", "soviet movement"])
def test_there_are_no_trains_for_the_axis_or_outside_the_phase(at):
    side = at.split()[0]
    game = position(LINES, at, **{side: {"E10": army(3)}})
    assert game.refusal(rail("E10", "E9")).rule == "2.1"
