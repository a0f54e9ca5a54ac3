"""Stored results: small tables from experiments that are too long for a page."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

FOLDER = Path(__file__).with_name("results")


class StoredResult(NamedTuple):
    """The figures, what they were measured on, and the command that remakes them."""

    table: pd.DataFrame
    data: str
    command: str

    @property
    def label(self) -> str:
        """The sentence that goes under every figure drawn from the result."""
        return f"Stored result, measured on {self.data}. To regenerate: {self.command}"


def stored_result(name: str) -> StoredResult:
    """Load a result that `store_result` saved."""
    names = sorted(path.stem for path in FOLDER.glob("*.json"))
    if name not in names:
        raise ValueError(f"No stored result {name!r}: choose from {names}.")
    stored = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    return StoredResult(pd.DataFrame(stored["rows"]), stored["data"], stored["command"])


def store_result(
    name: str, rows: Sequence[Mapping[str, str | float]], *, data: str, command: str
) -> None:
    """Save rows into the package, for a chapter to show. Benchmarks call this."""
    stored = {"data": data, "command": command, "rows": rows}
    text = json.dumps(stored, indent=1, ensure_ascii=False, allow_nan=False)
    (FOLDER / f"{name}.json").write_text(text + "\n", "utf-8")
