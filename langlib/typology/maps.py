"""World maps of languages, as SVG that follows the page's light or dark colours."""

import json
import os
from dataclasses import dataclass
from functools import cache
from html import escape

import numpy as np

from langlib.arrays import Floats
from langlib.data import TABLES
from langlib.markup import NO_MATH
from langlib.typology.database import NO, YES, Database
from langlib.typology.tree import positions

WEST, NORTH, HEIGHT = -28, 82, 140  # cut through the Atlantic, so Oceania is whole

# Colour, line width and outline. The shapes differ, so colour is never the only cue.
GREY_DOT = ("#888", 1.3, "h0")
GREEN_BAR = ("#009E73", 0.7, "m0-1.1v2.2")
BLUE_DOT = ("#1a85c9", 2.3, "h0")
RED_CROSS = ("#D55E00", 0.8, "m-1.4-1.4l2.8 2.8m0-2.8l-2.8 2.8")


@dataclass(frozen=True, repr=False)
class Map:
    """A picture that shows itself in a notebook."""

    svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a new .svg file. An existing one is never replaced."""
        if not os.fspath(path).lower().endswith(".svg"):
            raise ValueError(f"A map is saved as SVG, so {path} must end in .svg.")
        with open(path, "x", encoding="utf-8") as file:
            file.write(self.svg)

    def _repr_html_(self) -> str:
        return f"<div>{self.svg}</div>"


def world_map(db: Database, a: str, b: str | None = None) -> Map:
    """Where a property holds. Given two, the counterexamples to A -> B stand out."""
    positions(db)  # refuses a table without any
    first = db.cells(a)
    if b is None:
        title = f"Map of {a}"
        layers = [("no", first == NO, GREY_DOT), ("yes", first == YES, BLUE_DOT)]
    else:
        title, second = f"Map of A: {a}, and B: {b}", db.cells(b)
        layers = [
            ("neither", (first == NO) & (second == NO), GREY_DOT),
            ("B without A", (first == NO) & (second == YES), GREEN_BAR),
            ("A and B", (first == YES) & (second == YES), BLUE_DOT),
            ("A without B", (first == YES) & (second == NO), RED_CROSS),
        ]
    points = _project(db.languages[["longitude", "latitude"]].to_numpy())
    located = np.isfinite(points).all(axis=1)
    parts = [_coastline()]
    for i, (label, chosen, (colour, width, outline)) in enumerate(layers):
        x, y = 60 + 140 * (i % 2), HEIGHT + 9 + 13 * (i // 2)
        path = "".join(
            f"M{x:g} {y:g}{outline}" for x, y in points[chosen & located].round(1)
        )
        label = f"{label} ({(chosen & located).sum():,})"
        title += f"; {label}"
        parts.append(
            f'<g stroke="{colour}" stroke-width="{width}"><path d="{path}"/>'
            f'<path transform="translate({x} {y}) scale(2)" d="M0 0{outline}"/></g>'
            f'<text x="{x + 7}" y="{y + 3}" fill="currentColor">{label}</text>'
        )
    return Map(
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'viewBox="0 0 360 {HEIGHT + 3 + 13 * len(layers) // 2}" class="{NO_MATH}" '
        f'aria-label="{escape(title)}" style="width:100%;max-width:42rem;height:auto" '
        'fill="none" stroke-linecap="round" font-size="9.5" font-family="sans-serif">'
        f"{''.join(parts)}</svg>"
    )


def _project(degrees: Floats) -> Floats:
    """Longitude and latitude, as a unit of the picture for each degree."""
    return np.column_stack([(degrees[:, 0] - WEST) % 360, NORTH - degrees[:, 1]])


@cache
def _coastline() -> str:
    path = []
    for line in json.loads((TABLES / "coastline.json").read_text("utf-8")):
        points = _project(np.array(line))
        if points[:, 1].max() < HEIGHT:  # all but Antarctica
            path.append("M{} {}".format(*points[0]))
            for dx, dy in np.diff(points, axis=0):
                path.append(f"{'l' if abs(dx) < 180 else 'm'}{dx} {dy}")
    outline = "".join(path).replace(" -", "-")
    return (
        f'<path d="{outline}" stroke="currentColor" stroke-width=".3" opacity=".45"/>'
    )
