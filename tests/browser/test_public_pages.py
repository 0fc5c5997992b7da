"""The pages that a visitor sees before signing up."""

import pytest


@pytest.mark.parametrize("path", ["/", "/rules", "/rules/korsun"])
def test_a_public_page_fits_a_phone_and_is_accessible(open_browser, path):
    visitor = open_browser(viewport={"width": 390, "height": 844})
    visitor.page.goto(path)
    visitor.page.locator(".scenario-picture").first.evaluate("picture => picture.decode()")
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 390
    visitor.finds_page_accessible()
