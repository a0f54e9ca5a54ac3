"""Show figures, tables, text and source code, alike in a notebook and on the site."""

import inspect
import re
import textwrap
from collections.abc import Callable
from html import escape
from typing import NamedTuple

import pandas as pd
from IPython.display import HTML, Markdown, display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from langlib.book.figures import to_svg
from langlib.markup import NO_MATH, html_note, html_table


def to_html(view: object) -> str:
    """A figure, a DataFrame, text, anything with `_repr_html_`, or a list of these."""
    match view:
        case Axes():
            return to_html(view.figure)
        case Figure():
            return f"<div>{to_svg(view)}</div>"
        case pd.DataFrame():
            table = (
                view
                if isinstance(view.index, pd.RangeIndex) and not view.index.name
                else view.reset_index(names=[name or "" for name in view.index.names])
            )
            return html_table(list(table.columns), table.itertuples(index=False))
        case str():
            return f'<p class="{NO_MATH}">{escape(view)}</p>'
        case list() | tuple():
            return "".join(map(to_html, view))
    if hasattr(view, "_repr_html_"):
        return str(view._repr_html_())
    raise TypeError(f"Expected a figure, a table or text to show, not {view!r}.")


def show(*views: object, note: str = "") -> None:
    """Display figures, tables and text, with a note in small type beneath."""
    display(HTML(to_html(views) + (html_note(note) if note else "")))


def show_source(*definitions: Callable[..., object]) -> None:
    """Display the very code that runs, for functions, methods or classes."""
    for definition in definitions:
        source = textwrap.dedent(inspect.getsource(definition))
        path = definition.__module__.replace(".", "/")
        where = f"# {definition.__qualname__}, in {path}.py"
        display(Markdown(code_block(f"{where}\n{source}")))


def code_block(source: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", source)))
    return f"{fence}python\n{source.rstrip()}\n{fence}"


class Claim(NamedTuple):
    """A row of the replication table."""

    claim: str
    source: str
    """The source's figure, or its words where it gives none."""
    ours: str
    data: str
    difference: str
    """Why the two differ, if they do."""


def show_replication(*claims: Claim) -> None:
    """Display a chapter's rows of the replication table. Call it once in a chapter."""
    header = ["Claim", "The source", "We find", "Data", "Any difference, and why"]
    html = f'<div class="langlib-claims">{html_table(header, claims)}</div>'
    # The name lets the site's replication page paste this output, as MyST-NB glue.
    glue = {"scrapbook": {"name": "replication", "mime_prefix": ""}}
    display(HTML(html), metadata=glue)
