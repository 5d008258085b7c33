"""The built book, opened from disk in Chromium. `make book` builds it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parent.parent
HTML = ROOT / "_build/html"
pytestmark = pytest.mark.skipif(not HTML.exists(), reason="run `make book` first")


def test_every_page_is_clean_and_fits_a_phone_offline(page):
    page.set_viewport_size({"width": 375, "height": 800})
    names = re.findall(r"(?:file|root): (\S+)", (ROOT / "_toc.yml").read_text())
    assert {f"{name}.ipynb" for name in names} >= {
        str(x.relative_to(ROOT)) for x in ROOT.glob("nbs/**/*.ipynb")
    }
    for name in names:
        page.goto((HTML / f"{name}.html").as_uri())
        expect(page.locator("article .math:not(:has(mjx-container))")).to_have_count(0)
        assert page.locator("[data-mjx-error]").count() == 0, name
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, name
        text = page.locator("article.bd-article").text_content()
        assert not re.search(
            rf"# ?\| ?(export|default_exp)|Warning:|{ROOT}|site-packages|/tmp/", text
        ), name


def test_a_reader_can_play(page):
    page.goto((HTML / "book/play.html").as_uri())
    apertures = []
    for tag in "elegant", "wedding":
        page.get_by_label("Tag", exact=True).select_option(tag)
        expect(page.locator(".cones .caption b")).to_have_text(tag)
        expect(page.locator(".cones .fonts img")).to_have_count(4)
        apertures.append(int(re.search(r"(\d+)°", page.locator(".cones svg").text_content())[1]))
    assert apertures[0] > apertures[1]
    assert "," not in page.locator(".walks .caption b").text_content()
    page.get_by_label("From the origin to the font").press("End")
    expect(page.locator(".walks .caption b")).to_contain_text(",")
