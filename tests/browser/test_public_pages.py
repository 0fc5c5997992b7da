"""The pages that a visitor sees before signing up."""

import pytest


@pytest.mark.parametrize("path", ["/", "/rules", "/rules/korsun"])
def test_a_public_page_fits_a_phone_and_is_accessible(open_browser, path):
    visitor = open_browser(viewport={"width": 390, "height": 844})
    visitor.page.goto(path)
    visitor.page.locator(".scenario-picture").first.evaluate("picture => picture.decode()")
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 390
    visitor.finds_page_accessible()


@pytest.mark.parametrize("path", ["/rules/korsun", "/docs"])
def test_a_long_text_fills_a_wide_page_beside_its_contents(open_browser, path):
    page = open_browser().page
    page.goto(path)
    contents, text = (page.locator(x).first.bounding_box() for x in (".contents", "main article"))
    assert contents["x"] + contents["width"] < text["x"]
    assert text["width"] > 2 * contents["width"]
