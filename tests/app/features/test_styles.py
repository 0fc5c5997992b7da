import re

import pytest

from app.features.service.styles import SHEETS
from app.platform import resources


@pytest.mark.parametrize("name", SHEETS)
def test_joined_sheets_are_their_files_in_order_and_are_sent_once(stranger, name):
    reply = stranger.get(f"/styles/{name}.css")
    assert reply.headers["Content-Type"].startswith("text/css")
    assert reply.text == "".join(stranger.get(f"/static/css/{x}.css").text for x in SHEETS[name])
    for tag, status in ((reply.headers["ETag"], 304), ('"older"', 200)):
        assert stranger.get(reply.url, headers={"If-None-Match": tag}).status_code == status


def test_only_the_listed_names_are_served(stranger):
    assert stranger.get("/styles/forms.css").status_code == 404


def test_every_stylesheet_is_joined_or_linked():
    folder = resources.STATIC / "css"
    pages = "".join(x.read_text() for x in resources.TEMPLATES.rglob("*.html"))
    used = {*re.findall(r"/static/css/([\w/-]+)\.css", pages)}.union(*SHEETS.values())
    assert {str(x.relative_to(folder).with_suffix("")) for x in folder.rglob("*.css")} == used
