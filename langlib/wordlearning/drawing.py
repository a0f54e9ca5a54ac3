"""An expression as a picture of a tree, which follows the page's colours."""

from dataclasses import dataclass
from html import escape

from langlib.markup import NO_MATH
from langlib.wordlearning.expressions import Expression, as_tree, write

LETTER, LEVEL = 9, 44  # pixels


@dataclass(frozen=True)
class Drawing:
    svg: str

    def _repr_html_(self) -> str:
        return f"<div>{self.svg}</div>"


def draw(expression: str | Expression) -> Drawing:
    """A tree that shows itself in a notebook. Variables are in italics."""
    whole = as_tree(expression)
    parts, depths = [], []

    def place(tree: Expression, left: float, y: int) -> tuple[float, float]:
        """Draw a tree from `left` on. Return where its top is, and where it ends."""
        is_variable = isinstance(tree, int)
        label = write(tree if is_variable else tree[:1])
        width, tops, right = LETTER * (len(label) + 2), [], left
        for child in () if is_variable else tree[1:]:
            # A lone narrow child is moved over, to leave room for a wide parent.
            top, right = place(child, right + width / 4 * (len(tree) == 2), y + LEVEL)
            tops.append(top)
        x = max((tops[0] + tops[-1]) / 2 if tops else 0, left + width / 2)
        for top in tops:
            parts.append(
                f'<path d="M{x} {y + 6}L{top} {y + LEVEL - 15}" stroke="#888"/>'
            )
        style = ' font-style="italic"' * is_variable
        parts.append(f'<text x="{x}" y="{y}"{style}>{escape(label)}</text>')
        depths.append(y)
        return x, max(right, x + width / 2)

    _, width = place(whole, 0, 18)
    return Drawing(
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'viewBox="0 0 {width} {max(depths) + 10}" '
        f'role="img" aria-label="{escape(write(whole))}" class="{NO_MATH}" '
        f'style="width:{width}px;max-width:100%;height:auto" fill="currentColor" '
        f'font-size="15" text-anchor="middle">{"".join(parts)}</svg>'
    )
