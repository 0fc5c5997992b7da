"""What the computer makes of rules 8.1 and 10.2."""

from rules.computer.umpire import Umpire
from rules.core.units import Side
from rules.dispersal.stalingrad.doctrine import StalingradDoctrine
from tests.rules.dispersal.positions import CAMPAIGN, division, position
from tests.rules.positions import END_PHASE


def doctrine(side, turn, **forces):
    game = position(CAMPAIGN, f"{side} movement", turn=turn, **forces)
    return StalingradDoctrine(game.game.position, side)


def test_a_soviet_side_that_holds_the_city_after_turn_12_ends_its_turn_at_once():
    city = dict.fromkeys(["G9", "H9"], division(2))
    assert doctrine(Side.SOVIET, 13, soviet=city).decide() == END_PHASE
    assert doctrine(Side.SOVIET, 12, soviet=city).decide() is None


def test_from_turn_13_the_last_axis_hex_in_the_city_matters_more_than_the_other():
    def worths(turn):
        axis = doctrine(Side.AXIS, turn, axis={"H9": division(2)}, soviet={"G9": division(2)})
        worth = {axis.position.board.label(aim.hex): aim.worth for aim in axis.aims()}
        return worth["H9"] / worth["G9"]

    assert worths(12) == 1 < worths(13)


def test_a_captured_edge_hex_is_among_the_sources():
    axis = doctrine(Side.AXIS, 13, axis={"O9": division(2)})
    hex = axis.position.board.find("O9")
    umpire = Umpire(axis.position, Side.AXIS)
    assert hex in umpire.sources(Side.AXIS) - umpire.sources(Side.SOVIET)
