"""The book's one figure style. Importing this module sets it."""

import io
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from langlib.markup import NO_MATH, format_cell

matplotlib.style.use(Path(__file__).with_name("book.mplstyle"))

INK = matplotlib.rcParams["text.color"]
"""Black on a light page and white on a dark one."""

_SVG_STYLE = "width:100%;max-width:35em;height:auto;stroke-linejoin:round"


def chart(
    xlabel: str, ylabel: str, *, alt: str, log: str = "", height: float = 3.2
) -> Axes:
    """Axes to draw on. `alt` says what they show; `log` is "x", "y" or "xy"."""
    figure = Figure(label=alt)
    figure.set_figheight(height)
    axes = figure.add_subplot(xlabel=xlabel, ylabel=ylabel)
    for name, axis in [("x", axes.xaxis), ("y", axes.yaxis)]:
        if name in log:
            axes.set(**{f"{name}scale": "log"})
            axis.set_major_formatter(FuncFormatter(lambda value, _: _short(value)))
            axis.set_minor_locator(NullLocator())
    return axes


def bars(
    values: Mapping[str, float], xlabel: str, *, alt: str, limit: float | None = None
) -> Axes:
    """Labelled horizontal bars. A `limit` keeps the scale still as a widget moves."""
    axes = chart(xlabel, "", alt=alt, height=0.8 + 0.27 * max(len(values), 3))
    drawn = axes.barh(range(len(values)), list(values.values()), height=0.7)
    axes.bar_label(
        drawn, [format_cell(v) for v in values.values()], padding=3, fontsize=10
    )
    axes.set_yticks(range(len(values)), list(values), parse_math=False)
    axes.set(xlim=(0, 1.18 * (limit or max(values.values(), default=0) or 1)))
    axes.invert_yaxis()
    axes.grid(visible=False, axis="y")
    return axes


def to_svg(figure: Figure) -> str:
    """The figure as an element that scales with the page and follows its colours."""
    if not (alt := str(figure.get_label())):
        raise ValueError("A figure needs alt text: use chart(), or figure.set_label().")
    file = io.StringIO()
    figure.savefig(file, format="svg", transparent=True)
    root, _, body = file.getvalue().partition("<svg ")[2].partition(">")
    view_box = re.findall(r'viewBox="[^"]*"', root)[0]
    # Matplotlib's style sheet and group names would leak into the rest of the page.
    body = re.sub(
        r'(?s)<metadata>.*?</metadata>|<style.*?</style>|(?<=<g) id="[^"]*"', "", body
    )
    body = re.sub(r"\s*\n\s*", " ", body).replace(INK, "currentColor")
    return (
        f'<svg {view_box} role="img" aria-label="{escape(alt)}" '
        f'class="{NO_MATH}" style="{_SVG_STYLE}">{body}'
    )


def _short(value: float) -> str:
    for size, suffix in [(1e9, "G"), (1e6, "M"), (1e3, "k")]:
        if size <= value < 1000 * size:
            return f"{value / size:g}{suffix}"
    return f"{value:g}"
