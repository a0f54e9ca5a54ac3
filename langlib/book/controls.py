"""Sliders, dropdowns and toggles. Each can be an ipywidget or a piece of HTML."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets

_FIRST: Any = object()


class Control(ABC):
    """A labelled choice among values. Pass a mapping to give each value a name."""

    def __init__(
        self, label: str, values: Iterable[Any], default: Any = _FIRST
    ) -> None:
        self.label = label
        if isinstance(values, Mapping):
            self.names, self.values = list(map(str, values)), list(values.values())
        else:
            self.values = list(values)
            self.names = [
                f"{v:g}" if isinstance(v, float) else str(v) for v in self.values
            ]
        if len(self.values) < 2:
            raise ValueError(f"The control {label!r} needs at least two values.")
        if default is not _FIRST and default not in self.values:
            raise ValueError(f"The default of {label!r} is not among its values.")
        self.position = 0 if default is _FIRST else self.values.index(default)

    @abstractmethod
    def widget(self) -> Any:
        """An ipywidget whose value is a position among the values."""

    @abstractmethod
    def html(self) -> str:
        """A form control, disabled until the site's script takes charge of it."""

    def _selection(self, kind: Any) -> Any:
        return kind(
            options=[(name, i) for i, name in enumerate(self.names)],
            value=self.position,
            description=self.label,
            style={"description_width": "initial"},
            layout={"width": "26em", "max_width": "95%"},
        )

    def _attributes(self) -> str:
        names = escape(json.dumps(self.names))
        return f'data-names="{names}" autocomplete="off" disabled'


class Slider(Control):
    """A choice among values that have an order."""

    def widget(self) -> Any:
        return self._selection(ipywidgets.SelectionSlider)

    def html(self) -> str:
        return (
            f'<span>{escape(self.label)}</span><input type="range" min="0" '
            f'max="{len(self.values) - 1}" value="{self.position}" '
            f"{self._attributes()}>"
            f'<b aria-hidden="true">{escape(self.names[self.position])}</b>'
        )


class Dropdown(Control):
    """A choice from a list."""

    def widget(self) -> Any:
        return self._selection(ipywidgets.Dropdown)

    def html(self) -> str:
        options = "".join(
            f'<option value="{i}"{" selected" * (i == self.position)}>'
            f"{escape(name)}</option>"
            for i, name in enumerate(self.names)
        )
        select = f"<select {self._attributes()}>{options}</select>"
        return f"<span>{escape(self.label)}</span>{select}"


class Toggle(Control):
    """A choice between False and True."""

    def __init__(self, label: str, default: bool = False) -> None:
        super().__init__(label, [False, True], default)

    def widget(self) -> Any:
        return ipywidgets.Checkbox(
            bool(self.position),
            description=self.label,
            indent=False,
            layout={"width": "auto"},
        )

    def html(self) -> str:
        return (
            f'<input type="checkbox"{" checked" * self.position} {self._attributes()}>'
            f"<span>{escape(self.label)}</span>"
        )
