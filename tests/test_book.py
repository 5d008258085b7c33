"""The built book, read as files and opened from disk in Chromium. `make book` builds it."""

import os
import re
import subprocess
import sys
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup, SoupStrainer
from playwright.sync_api import expect

from hypfont.app.cli import program

ROOT = Path(__file__).resolve().parent.parent
HTML = ROOT / "_build/html"
PAGES = re.findall(r"(?:file|root): (\S+)", (ROOT / "_toc.yml").read_text())
PHONE = {"width": 375, "height": 800}
DESKTOP = {"width": 1280, "height": 800}
pytestmark = pytest.mark.skipif(not HTML.exists(), reason="run `make book` first")


@cache
def source(name):
    return (HTML / f"{name}.html").read_text(encoding="utf-8")


@cache
def article(name):
    """A page's own content, less the highlighting of its code, which is slow to parse."""
    plain = re.sub(r'<span class="\w{1,2}">([^<]*)</span>', r"\1", source(name))
    return BeautifulSoup(plain, "html.parser", parse_only=SoupStrainer("article"))


def visit(page, name, size):
    page.set_viewport_size(size)
    page.goto((HTML / f"{name}.html").as_uri())
    page.evaluate("async () => { await window.MathJax?.startup.promise }")


def console_faults(page):
    """A list that fills with the console's errors and warnings."""
    faults = []
    page.on("console", lambda x: x.type in {"error", "warning"} and faults.append(x.text))
    return faults


def without_icons(page):
    """For tests that open many pages: the script that draws the theme's icons is 1.5 MB."""
    page.route("**/fontawesome.js*", lambda route: route.fulfill(body=""))


@pytest.fixture
def served():
    """The book's address on loopback. Its search cannot quote pages that are opened from disk."""
    handler = partial(SimpleHTTPRequestHandler, directory=HTML)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_every_notebook_is_listed_once():
    assert len(PAGES) == len(set(PAGES))
    notebooks = {
        x.relative_to(ROOT).with_suffix("").as_posix() for x in ROOT.glob("nbs/**/*.ipynb")
    }
    assert notebooks <= set(PAGES)


def test_each_chapter_on_a_method_has_a_recap_and_a_solved_exercise():
    papers = PAGES[PAGES.index("book/problem") : PAGES.index("book/table1")]
    ours = PAGES[PAGES.index("book/beyond") : PAGES.index("book/letters")]
    lacking = [
        (name, part)
        for name in papers + ours
        for part in ("recap", "exercise", "solution")
        if not article(name).select(f".{part}, .tag_{part}")
    ]
    assert lacking == []


def test_no_page_shows_directives_warnings_or_local_paths():
    unwanted = re.compile(rf"# ?\| ?(export|default_exp)|\wWarning: |{ROOT}|site-packages|/tmp/")
    found = {name: unwanted.findall(article(name).text) for name in PAGES}
    assert {name: marks for name, marks in found.items() if marks} == {}


def test_every_picture_is_described():
    """Without alt text of its own, Sphinx gives a picture its file name."""
    undescribed = [
        name
        for name in PAGES
        for picture in article(name).find_all("img")
        if not picture.get("alt") or picture["alt"].endswith((".png", ".svg", ".jpg"))
    ]
    assert undescribed == []


def test_every_link_leads_somewhere():
    broken = []
    for name in PAGES:
        for link in article(name).find_all("a", href=True):
            url = urlsplit(link["href"])
            if url.scheme:
                continue
            here = HTML / f"{name}.html"
            target = (here.parent / unquote(url.path)).resolve() if url.path else here
            if not target.exists():
                broken.append((name, link["href"]))
            elif url.fragment and target.suffix == ".html":
                other = target.relative_to(HTML).with_suffix("").as_posix()
                if other in PAGES and f'id="{url.fragment}"' not in source(other):
                    broken.append((name, link["href"]))
    assert broken == []


# What is wrong with the page as it is laid out now.
FAULTS = """() => {
  document.querySelectorAll("article details").forEach((fold) => (fold.open = true));
  const all = (selector) => [...document.querySelectorAll(`article.bd-article ${selector}`)];
  const left = (element) => element.getBoundingClientRect().left;
  const startsHidden = (box) => left(box.querySelector("svg")) < left(box) - 1;
  const isCut = (code) => innerWidth >= 1280 && code.scrollWidth > code.clientWidth;
  const faults = {
    "wider than the screen": document.documentElement.scrollWidth > innerWidth,
    "an equation is not set": all(":is(.math:not(:has(mjx-container)), [data-mjx-error])").length,
    "an equation's start is hidden": all("div.math:has(svg)").some(startsHidden),
    "code is cut": all("pre").some(isCut),
  };
  return Object.keys(faults).filter((name) => faults[name]);
}"""


def has_scripts(name):
    return bool(article(name).select(".math, script"))


def test_pages_with_equations_or_widgets_fit_and_leave_a_clean_console(page):
    faults = console_faults(page)
    without_icons(page)
    for name in filter(has_scripts, PAGES):
        visit(page, name, PHONE)
        faults += [f"{name}, phone: {fault}" for fault in page.evaluate(FAULTS)]
        page.set_viewport_size(DESKTOP)
        faults += [f"{name}, desktop: {fault}" for fault in page.evaluate(FAULTS)]
    assert faults == []


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_other_written_pages_fit(page, size):
    """Each takes its turn in one open page, which is several times quicker than opening it."""
    without_icons(page)
    visit(page, "book/formats", size)
    faults = []
    for name in PAGES:
        if not name.startswith("nbs/") and not has_scripts(name):
            content = article(name).article.decode_contents()
            page.locator("article.bd-article").evaluate("(x, html) => x.innerHTML = html", content)
            faults += [f"{name}: {fault}" for fault in page.evaluate(FAULTS)]
    assert faults == []


def test_a_full_line_of_code_does_not_wrap_on_a_desktop(page):
    visit(page, "nbs/search/index", DESKTOP)
    code = page.locator(".cell_input pre:visible").first
    heights = [
        code.evaluate("(pre, text) => { pre.textContent = text; return pre.clientHeight }", line)
        for line in ["x", "x" * 100]
    ]
    assert heights[0] == heights[1]


@pytest.mark.parametrize("width", [375, 950])
def test_the_menu_buttons_open_the_contents(page, width):
    visit(page, "book/commands", {"width": width, "height": 800})
    page.locator(".secondary-toggle").click()
    page.get_by_role("dialog").get_by_role("link", name="hypfont search").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#hypfont-search > h3")).to_be_in_viewport()

    page.locator(".primary-toggle").click()
    page.get_by_role("dialog").get_by_role("link", name="Python API").click()
    expect(page.locator("article h1")).to_contain_text("Python API")


def test_a_first_visit_has_a_clean_console_and_one_search_bar(served, page):
    faults = console_faults(page)
    page.set_viewport_size(DESKTOP)
    page.goto(f"{served}/book/intro.html")
    page.locator(".search-button-field:visible").click()  # fails if there are two
    page.get_by_role("searchbox").fill("FontIndex.similar")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results a").first).to_have_text("hypfont.FontIndex.similar")
    assert faults == []


def test_a_table_says_when_it_has_more_columns(page):
    visit(page, "book/table1", PHONE)
    expect(page.locator(".more-columns").first).to_be_visible()
    visit(page, "book/searching", PHONE)
    expect(page.locator(".more-columns").first).to_be_hidden()


def test_a_numbered_equation_starts_at_the_left_of_a_phone(page):
    visit(page, "nbs/model/losses", PHONE)
    equation = page.locator("div.math").last
    gap = equation.locator("use").first.bounding_box()["x"] - equation.bounding_box()["x"]
    assert 0 <= gap < 10


def test_a_picture_enlarges_on_a_phone(page):
    visit(page, "book/figures", PHONE)
    picture = page.locator("article img").first
    picture.click()
    enlarged = page.get_by_role("dialog").get_by_role("img")
    assert enlarged.bounding_box()["width"] > 2 * picture.bounding_box()["width"]
    assert enlarged.bounding_box()["x"] >= 0
    page.get_by_role("button", name="Close").click()
    expect(enlarged).to_have_count(0)

    picture.click()
    page.keyboard.press("Escape")
    expect(enlarged).to_have_count(0)


def test_pictures_follow_the_dark_theme(page):
    for scheme, wanted in [("light", "none"), ("dark", "invert")]:
        page.emulate_media(color_scheme=scheme)
        visit(page, "book/figures", DESKTOP)
        expect(page.locator("article img").first).to_have_css("filter", re.compile(wanted))


def test_each_link_from_the_paper_lands_on_its_definition(page):
    links = article("book/paper").select("a.to-code")
    assert len(links) > 20
    without_icons(page)
    page.set_viewport_size(PHONE)
    for link in sorted(links, key=lambda x: x["href"]):  # so that each chapter loads once
        page.goto(f"{(HTML / 'book').as_uri()}/{link['href']}")
        target = page.locator(":target")
        expect(target).to_have_text(re.compile(rf"(def|class) {link.text.split('.')[-1]}$"))
        expect(target).to_be_in_viewport()


def test_the_api_gives_types_parameters_results_and_examples():
    faults = []
    for name in "book/api", "book/api/results", "book/api/research":
        examples = " ".join(code.text for code in article(name).select(".highlight pre"))
        for entry in article(name).select("dl.py.function, dl.py.method"):
            called = entry.dt.select_one(".sig-name").text
            for parameter in entry.dt.select(".sig-param"):
                word = parameter.text.partition("=")[0].strip("*")
                if word and not re.search(rf"\b{word} \(.+\) – \w*", entry.dd.text):
                    faults.append(f"{called}: {word} has no type or no description")
            if f"{called}(" not in examples:
                faults.append(f"{called} has no example")
            is_action = called in {"save", "add", "remove", "clear"}
            if not is_action and "Return type" not in entry.dd.text:
                faults.append(f"{called} has no result")
    assert faults == []


def test_each_command_has_a_heading_its_options_and_an_example():
    for name, command in program.commands.items():
        section = article("book/commands").find(id=f"hypfont-{name}")
        assert section.h3.text.startswith(f"hypfont {name}")
        assert f"hypfont {name}" in section.select_one(".highlight-bash").text.replace("\xa0", " ")
        options = [x.opts[0] for x in command.params if x.param_type_name == "option"]
        assert all(option in section.table.text for option in options), name


def test_the_repository_is_linked_if_the_build_is_told_it(tmp_path):
    address = "https://example.org/someone/hypfont"
    subprocess.run(
        [sys.executable, ROOT / "book/preview.py", "book/intro", "--out", tmp_path],
        env=os.environ | {"HYPFONT_REPOSITORY": address},
        check=True,
    )
    intro = BeautifulSoup((tmp_path / "html/book/intro.html").read_text("utf-8"), "html.parser")
    assert intro.find("a", string="Source code")["href"] == address
    assert f"git clone {address}" in intro.article.text
