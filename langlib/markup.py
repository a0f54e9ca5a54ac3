"""HTML for results that show themselves in a notebook. Text always stays text."""

from collections.abc import Iterable, Sequence
from html import escape
from numbers import Integral, Real

NO_MATH = "tex2jax_ignore mathjax_ignore"  # or "$5 and $6" would be typeset


def format_cell(value: object) -> str:
    """Whole numbers in full; others to three significant digits, or more if large."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    if isinstance(value, Integral):
        return f"{int(value):,}"
    number = float(value)
    if 100 <= abs(number) < 1e9:
        return f"{number:,.0f}"
    return f"{number:.3g}".replace("inf", "∞").replace("nan", "–")


def html_table(
    header: Sequence[object], rows: Iterable[Sequence[object]], caption: str = ""
) -> str:
    """A table that scrolls sideways where the screen is narrow."""
    body = list(rows)
    styles = [
        "text-align:right;white-space:nowrap"
        if all(isinstance(row[i], Real) for row in body)
        else "text-align:left"
        for i in range(len(header))
    ]
    names = [escape(str(name)) for name in header]
    head = "".join(
        f'<th scope="col" style="{style.split(";")[0]}">{name}</th>'
        for name, style in zip(names, styles, strict=True)
    )
    lines = (
        "".join(
            f'<td style="{style}" data-column="{name}">'
            f"{escape(format_cell(value))}</td>"
            for value, style, name in zip(row, styles, names, strict=True)
        )
        for row in body
    )
    return (
        f'<div class="langlib-table {NO_MATH}" tabindex="0" style="overflow-x:auto">'
        f'<table style="margin-left:0"><thead><tr>{head}</tr></thead><tbody>'
        + "".join(f"<tr>{line}</tr>" for line in lines)
        + "</tbody></table></div>"
        + (html_note(caption) if caption else "")
    )


def html_note(text: str) -> str:
    return f'<p class="langlib-note {NO_MATH}">{escape(text)}</p>'
