"""One definition of a widget: live in a kernel, and drawn in advance for the site."""

import json
import math
import os
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Any, TypeVar

import ipywidgets
from IPython.display import HTML, display

from langlib.book.controls import Control, Dropdown, Slider, Toggle
from langlib.book.display import to_html
from langlib.markup import NO_MATH

__all__ = ["Dropdown", "Slider", "Toggle", "explore"]

STATIC_SWITCH = "LANGLIB_STATIC"  # the site's build sets this environment variable
MAX_FRAMES = 200

Draw = TypeVar("Draw", bound=Callable[..., object])


def explore(**controls: Control) -> Callable[[Draw], Draw]:
    """Decorate a function to display it with a control for each argument.

    The function returns a figure, a table, text, or a list of them. Its result must
    depend on its arguments alone, so give anything random a seed.
    """
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(f"{name} must be a Slider, a Dropdown or a Toggle.")

    def decorate(draw: Draw) -> Draw:
        widget = Widget(draw, controls)
        display(
            HTML(widget.static()) if os.environ.get(STATIC_SWITCH) else widget.live()
        )
        return draw

    return decorate


class Widget:
    def __init__(
        self, draw: Callable[..., object], controls: dict[str, Control]
    ) -> None:
        self.draw, self.controls = draw, controls

    def frame(self, *positions: int) -> str:
        """The HTML for one position of each control."""
        choices = zip(self.controls.items(), positions, strict=True)
        setting = {name: control.values[i] for (name, control), i in choices}
        try:
            return to_html(self.draw(**setting))
        except Exception as error:
            error.add_note(f"In the widget at {setting}")
            raise

    def live(self) -> Any:
        inputs = [control.widget() for control in self.controls.values()]
        frame = lru_cache(MAX_FRAMES)(self.frame)
        view = ipywidgets.HTML(frame(*(int(each.value) for each in inputs)))
        view.add_class("jp-RenderedHTMLCommon")  # JupyterLab's look for tables

        def redraw(_: object) -> None:
            try:
                view.value = frame(*(int(each.value) for each in inputs))
            except Exception as error:  # else the old picture would stay, and mislead
                view.value = to_html([repr(error), *error.__notes__])
                raise

        for each in inputs:
            each.observe(redraw, "value")
        return ipywidgets.VBox([*inputs, view])

    def static(self) -> str:
        controls = self.controls.values()
        sizes = [len(control.values) for control in controls]
        if math.prod(sizes) > MAX_FRAMES:
            raise ValueError(f"{math.prod(sizes)} settings: the limit is {MAX_FRAMES}.")
        frames = {at: self.frame(*at) for at in product(*map(range, sizes))}
        default = frames[tuple(control.position for control in controls)]
        # Inside a script element, "</" would end it and "<!--" would upset the parser.
        stored = json.dumps(list(frames.values())).replace("<", "\\u003c")
        return (
            f'<div class="langlib-widget {NO_MATH}"><div class="langlib-controls">'
            + "".join(f"<label>{control.html()}</label>" for control in controls)
            + "<noscript>The controls need JavaScript.</noscript>"
            f'</div><div class="langlib-view" aria-live="polite">{default}</div>'
            f'<script type="application/json">{stored}</script></div>'
        )
