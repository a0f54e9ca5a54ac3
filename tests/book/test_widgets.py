import inspect
import json
import re
from itertools import product
from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib.figure import Figure

from langlib.book import display, widgets
from langlib.book.display import to_html
from langlib.book.figures import INK, bars
from langlib.book.widgets import Dropdown, Slider, Toggle, Widget, explore

MARKUP = '</script><img src=x onerror="alert(1)"> $a$'


def frames_of(html):
    return json.loads(re.search(r"<script[^>]*>(.*?)</script>", html)[1])


def test_the_kernel_and_the_site_show_the_same_frames():
    controls = {
        "n": Slider("N", [1, 2, 3], default=2),
        "word": Dropdown("Word", {"first": "a", "second": "b"}),
        "loud": Toggle("Loud"),
    }
    widget = Widget(lambda n, word, loud: word * n + "!" * loud, controls)
    *inputs, view = widget.live().children
    assert ">aa<" in view.value and view.value in widget.static()
    live = []
    for positions in product(range(3), range(2), [False, True]):
        for control, position in zip(inputs, positions, strict=True):
            control.value = position
        live.append(view.value)
    assert live == frames_of(widget.static()) and ">bbb!<" in live[-1]


def test_a_crash_off_the_default_is_not_hidden(monkeypatch):
    def draw(k):
        return str(1 / k)

    controls = {"k": Slider("k", range(3), default=1)}
    slider, view = Widget(draw, controls).live().children
    with pytest.raises(ZeroDivisionError):
        slider.value = 0
    assert "ZeroDivisionError" in view.value
    monkeypatch.setenv(widgets.STATIC_SWITCH, "1")
    with pytest.raises(ZeroDivisionError, match="'k': 0"):
        explore(**controls)(draw)


def test_text_stays_text():
    def draw(x):
        return [x, pd.DataFrame({x: [x]}, index=[x]), bars({x: 1}, "p", alt=x)]

    html = Widget(draw, {"x": Dropdown(MARKUP, [MARKUP, "b"])}).static()
    assert html.count("</script>") == 1
    assert "<img" not in html + "".join(frames_of(html))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Slider("k", [1]), "two values"),
        (lambda: Slider("k", [1, 2], default=3), "not among"),
        (lambda: explore(k=[1, 2]), "must be a Slider"),
        (lambda: Widget(str, {"k": Slider("k", range(999))}).static(), "999 settings"),
        (lambda: to_html(None), "a figure, a table or text"),
        (lambda: to_html(Figure()), "alt text"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_a_figure_is_labelled_svg_in_the_pages_colour():
    html = to_html(bars({"a": 0.25}, "share", alt="One bar"))
    svg = ElementTree.fromstring(html.replace("xlink:", ""))[0]
    assert svg.get("aria-label") == "One bar"
    assert {"a", "0.25", "share"} <= {text.text for text in svg.iter("text")}
    assert "currentColor" in html and INK not in html and "<style" not in html


def test_a_table_keeps_a_meaningful_index():
    table = pd.DataFrame({"p": [0.123456, 1234.5]})
    cells = re.findall(r">([^<]+)</t[hd]>", to_html(table))
    assert cells == ["p", "0.123", "1,234"]
    assert ">order<" in to_html(table.rename_axis("order"))


def test_the_source_shown_is_the_source_that_runs(monkeypatch):
    shown = []
    monkeypatch.setattr(display, "display", shown.append)
    display.show_source(bars)
    assert inspect.getsource(bars) in shown[0].data
    assert display.code_block("'```'").startswith("````python")
