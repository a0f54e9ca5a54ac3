"""Tables of results, which are safe to open in a spreadsheet."""

from typing import Any

import pandas as pd


class Results(pd.DataFrame):
    """A DataFrame that exports a name such as =|Hoan as text, and not as a formula."""

    @property
    def _constructor(self) -> type["Results"]:
        return Results

    def to_csv(self, *args: Any, **options: Any) -> Any:
        # Without the byte-order mark, Excel misreads accents.
        options = {"encoding": "utf-8-sig", "index": self._has_labels(), **options}
        return self._as_text().to_csv(*args, **options)

    def to_excel(self, *args: Any, **options: Any) -> None:  # type: ignore[misc]
        options = {"index": self._has_labels(), **options}
        self._as_text().to_excel(*args, **options)

    def _has_labels(self) -> bool:
        return any(self.index.names) or not pd.api.types.is_integer_dtype(self.index)

    def _as_text(self) -> pd.DataFrame:
        table = pd.DataFrame(self).map(_quote)
        return table.rename(index=_quote, columns=_quote)


def _quote(cell: Any) -> Any:
    is_formula = isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r"))
    return f"'{cell}" if is_formula else cell
