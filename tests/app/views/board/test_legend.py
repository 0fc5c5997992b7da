"""The legend and the thumbnail, of the shipped scenarios."""

import re
from xml.etree import ElementTree

import pytest

from app.catalogue.catalog import Catalog
from app.platform import resources
from app.views.board.legend import legend
from app.views.board.picture import draw, poster, thumbnail
from rules.core.view import public_view
from tests.app.views.board.sample import numbers, part, place, texts

SET_UPS = Catalog(resources.SCENARIOS).set_ups


def titles(scenario_id):
    return {entry.title for group in legend(SET_UPS[scenario_id]) for entry in group.entries}


def parsed(svg):
    return ElementTree.fromstring(svg)  # noqa: S314 - our own drawing


@pytest.mark.parametrize(
    ("scenario_id", "listed", "unlisted"),
    [
        ("moscow", {"Forest", "Town", "Highway", "Frozen", "Air"}, {"Railway", "Rough", "Sea"}),
        ("korsun", {"Village", "Railway", "Snow", "Mud"}, {"Frozen", "Good", "Highway"}),
        ("barbarossa-free", {"Fortress", "Sea", "Lake", "Weather line", "Subarctic"}, {"Village"}),
        ("lost-victories", {"Low-capacity railway", "Italian", "Cadre"}, {"Highway", "Fortress"}),
        ("stalingrad-july", {"Good", "Great river", "Dispersed"}, {"Snow", "Frozen", "Road"}),
    ],
)
def test_a_legend_lists_what_its_scenario_has_and_no_more(scenario_id, listed, unlisted):
    assert titles(scenario_id) & (listed | unlisted) == listed


def test_a_swatch_neither_needs_an_id_nor_has_one_to_clash():
    swatches = [x.swatch for group in legend(SET_UPS["barbarossa-free"]) for x in group.entries]
    assert swatches
    assert not re.search(r"href=|url\(| id=", "".join(swatches))


def test_the_poster_is_the_board_with_the_legend_beneath():
    game = SET_UPS["moscow"]
    view = public_view(game)
    board, whole = (
        parsed(draw(game.scenario, game.ruleset.badges, view)),
        parsed(poster(game, view)),
    )
    assert [x.get("id") for x in whole] == [*(x.get("id") for x in board), "legend"]
    key = part(whole, "legend")
    assert place(key).imag == numbers(board.get("viewBox"))[3] < numbers(whole.get("viewBox"))[3]
    assert {"Forest", "Hard Frost", "Dispersed"} <= set(texts(key))


@pytest.mark.parametrize("scenario_id", ["moscow", "korsun"])
def test_a_thumbnail_shows_both_armies_and_leaves_out_the_rest(scenario_id):
    game = SET_UPS[scenario_id]
    view = public_view(game)
    svg = thumbnail(game, view)
    left, top, width, height = numbers(parsed(svg).get("viewBox"))
    sides = {
        game.scenario.counter(piece.get("data-unit")).side
        for piece in part(parsed(svg), "units")
        if left < place(piece).real < left + width and top < place(piece).imag < top + height
    }
    assert sides == {"axis", "soviet"}
    assert width / height == pytest.approx(3 / 2, abs=0.01)
    assert len(svg) < len(draw(game.scenario, game.ruleset.badges, view)) * 0.75
    assert set(re.findall(r'href="#([\w-]+)', svg)) <= set(re.findall(r' id="([^"]+)"', svg))
