import re

import nbformat
import pytest
from book_files import CHAPTERS, NOTEBOOKS, SITE, SOURCES, page_of, stem
from playwright.sync_api import expect

from langlib.book.edition import reader_edition

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
TYPESET = "async () => { await window.MathJax?.startup?.promise }"


@pytest.mark.parametrize("source", SOURCES, ids=stem)
def test_a_page_is_typeset_and_fits_a_phone(visit, source):
    page = visit(page_of(source), **PHONE)
    page.evaluate(TYPESET)
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    has_math = bool(re.search(r"\$[^$\n]+\$", source.read_text("utf-8")))
    assert (page.locator(".math").count() > 0) == has_math
    assert page.locator(".math:not(:has(mjx-container)), mjx-merror").count() == 0
    assert page.locator(".cell svg[role]:not([aria-label]), .traceback").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize("source", NOTEBOOKS, ids=stem)
def test_every_control_changes_its_output_from_the_keyboard(visit, site, source):
    page = visit(page_of(source))
    widgets = page.locator(".langlib-widget").all()
    assert len(widgets) == source.read_text("utf-8").count("@explore(") > 0
    for widget in widgets:
        view = widget.locator(".langlib-view")
        default = view.inner_html()
        for control in widget.locator("[data-names]").all():
            expect(control).to_have_accessible_name(re.compile(r"\w"))
            kind, start = control.get_attribute("type"), control.input_value()
            if kind == "checkbox":
                control.press("Space")
                assert view.inner_html() != default
                control.press("Space")
            else:
                step = "ArrowRight" if kind == "range" else "ArrowDown"
                control.press("Home")
                for _ in range(
                    control.evaluate("c => JSON.parse(c.dataset.names).length") - 1
                ):
                    before = view.inner_html()
                    control.press(step)
                    assert view.inner_html() != before
                control.press("Home")
                for _ in range(int(start)):
                    control.press(step)
            assert view.inner_html() == default
    assert page.url == site + page_of(source)


@pytest.mark.parametrize("source", NOTEBOOKS, ids=stem)
def test_the_default_view_needs_no_javascript(visit, source):
    plain = visit(page_of(source), java_script_enabled=False)
    scripted = visit(page_of(source))
    views = plain.locator(".langlib-view").all_text_contents()
    assert all(views) and views == scripted.locator(".langlib-view").all_text_contents()
    expect(plain.locator(".langlib-view").first).to_be_visible()
    expect(plain.locator("[data-names]").first).to_be_disabled()


def test_a_slider_works_by_touch_from_a_file(visit):
    page = visit("chapters/index.html", base=SITE.as_uri() + "/", **PHONE)
    before = page.locator(".langlib-view").inner_html()
    page.locator("input[type=range]").tap(position={"x": 3, "y": 20})
    assert page.locator(".langlib-view").inner_html() != before
    expect(page.locator(".langlib-controls b")).to_have_text("0")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_outputs_contrast_with_the_page(visit, scheme):
    page = visit(page_of(CHAPTERS[0]), color_scheme=scheme)
    colours = page.evaluate(
        """() => [...document.querySelectorAll('.cell_output :is(text, td, p, select)')]
        .map(element => {
          const style = getComputedStyle(element);
          const ink = element.tagName == 'text' ? style.fill : style.color;
          while (getComputedStyle(element).backgroundColor == 'rgba(0, 0, 0, 0)')
            element = element.parentElement;
          return [ink, getComputedStyle(element).backgroundColor];
        })"""
    )
    assert colours
    for pair in colours:
        ink, paper = (sum(map(int, re.findall(r"\d+", c)[:3])) / 3 for c in pair)
        assert (ink - paper if scheme == "dark" else paper - ink) > 120


@pytest.mark.parametrize("source", CHAPTERS, ids=stem)
def test_the_page_and_its_download_are_the_readers_edition(visit, site, source):
    page = visit(page_of(source))
    master = nbformat.read(source, 4)
    solutions = page.locator("details.langlib-solution")
    assert solutions.count() == sum("BEGIN SOLUTION" in c.source for c in master.cells)
    expect(solutions.first.locator("p, pre").first).to_be_hidden()
    solutions.first.locator("summary").click()
    expect(solutions.first.locator("p, pre").first).to_be_visible()
    assert "YOUR CODE HERE" in page.content() and "BEGIN SOLUTION" not in page.content()
    link = page.locator("a.btn-download-source-button").evaluate("a => a.href")
    assert nbformat.reads(page.request.get(link).text(), 4) == reader_edition(master)


def test_the_replication_page_has_every_chapters_rows(visit):
    rows = ".langlib-claims tbody tr"
    expected = [visit(page_of(c)).locator(rows).all_text_contents() for c in CHAPTERS]
    assert all(expected)
    found = visit("chapters/replication.html").locator(rows).all_text_contents()
    assert found == [row for chapter in expected for row in chapter]


def test_the_front_door_and_the_phone_menu(visit):
    page = visit("", **PHONE)
    page.wait_for_url("**/chapters/index.html")
    page.locator("button.primary-toggle:visible").tap()
    page.locator(".bd-sidenav a:visible", has_text="Smoothing").tap()
    expect(page.locator("article h1")).to_contain_text("Smoothing")
