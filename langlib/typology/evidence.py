"""Everything that a database says about one implication."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from langlib.arrays import Ints
from langlib.markup import html_note, html_table
from langlib.typology.candidates import Candidates, count_kinds
from langlib.typology.database import NO, YES, Database
from langlib.typology.flat import NOISE
from langlib.typology.maps import Map, world_map
from langlib.typology.results import Results
from langlib.typology.search import scorer
from langlib.typology.tree import Tree
from langlib.typology.verdict import judge

NAMES_SHOWN = 12


@dataclass(frozen=True, repr=False)
class Evidence:
    """The evidence for and against "A implies B". It shows itself in a notebook."""

    db: Database
    antecedent: str
    consequent: str

    @cached_property
    def counts(self) -> Ints:
        """Languages by A (rows) and B (columns): no, yes, unknown."""
        return np.asarray(count_kinds(self._cells[:1], self._cells[1:])[0])

    @property
    def table(self) -> Results:
        """The 2 x 2 table of the languages for which both are known."""
        cells = self.counts[np.ix_([YES, NO], [YES, NO])]
        return Results(
            cells, pd.Index(["A", "not A"], name="languages"), ["B", "not B"]
        )

    @property
    def counterexamples(self) -> Results:
        """The languages with A and without B."""
        a, b = self._cells
        found = self.db.languages[(a == YES) & (b == NO)].drop(columns="lineage")
        return Results(found.sort_values(["family", "name"]))

    @property
    def by_family(self) -> Results:
        """Examples and counterexamples in each family that has any, most first."""
        a, b = self._cells
        languages = self.db.languages
        family = languages["family"].where(languages["family"] != "", languages["name"])
        kinds = {"examples": b == YES, "counterexamples": b == NO}
        has_a = pd.DataFrame(kinds, languages.index)[a == YES]
        totals = has_a.groupby(family).sum()
        size = totals.sum(axis=1).sort_values(ascending=False, kind="stable")
        return Results(totals.loc[size.index[size > 0]])

    @cached_property
    def strength(self) -> dict[str, float]:
        """The share of the expected exceptions that are missing, with a 95% interval.

        It allows for the genealogy, if there is one. `p` tests this one pair alone.
        """
        tree = Tree.from_lineages(self.db.languages["lineage"])
        verdict = judge(tree, self._candidate)
        return {name: verdict[name].item() for name in ["strength", "low", "high", "p"]}

    def score(
        self, model: str | None = None, noise: float = NOISE, seed: int = 0
    ) -> dict[str, Any]:
        """What a model says of this pair alone, with no allowance for a search."""
        columns = scorer(self.db, model, noise, seed)(
            self._candidate, self.counts[None]
        )
        return {name: column.item() for name, column in columns.items()}

    def map(self) -> Map:
        """The four cells of the table, on a map of the world."""
        return world_map(self.db, self.antecedent, self.consequent)

    def __repr__(self) -> str:
        sides = f"A: {self.antecedent}\nB: {self.consequent}"
        return f"{sides}\n{self.table}\n{self._summary()}"

    def _repr_html_(self) -> str:
        names = self.counterexamples["name"].tolist()
        more = f", and {len(names) - NAMES_SHOWN} more" * (len(names) > NAMES_SHOWN)
        has_map = not self.db.languages[["latitude", "longitude"]].dropna().empty
        return (
            html_note(f"A is {self.antecedent}. B is {self.consequent}.")
            + (self.map()._repr_html_() if has_map else "")
            + html_table(["languages", "B", "not B"], self.table.itertuples())
            + html_note(self._summary())
            + html_note(
                f"Counterexamples: {', '.join(names[:NAMES_SHOWN]) or 'none'}{more}."
            )
        )

    def _summary(self) -> str:
        if not self.counts[YES, :2].any():
            return "No language is known both to have A, and to have or lack B."
        pro, con = (self.by_family > 0).sum()
        families = f"Families with examples: {pro}; with counterexamples: {con}. "
        return families * any(self.db.languages["lineage"]) + (
            "Strength {strength:.2f}, with a 95% interval from {low:.2f} to {high:.2f}."
        ).format(**self.strength)

    @cached_property
    def _cells(self) -> Ints:
        return np.array(
            [self.db.cells(self.antecedent), self.db.cells(self.consequent)]
        )

    @property
    def _candidate(self) -> Candidates:
        names, first = [self.antecedent, self.consequent], np.array([0])
        return Candidates(names, self._cells, first, first + 1, first > 0, searched=1)


def examine(db: Database, antecedent: str, consequent: str) -> Evidence:
    """Look into one implication. Write each side as "feature = value"."""
    conditions, results = db.parse(antecedent), db.parse(consequent)
    for shared in {f for f, _ in conditions} & {f for f, _ in results}:
        raise ValueError(f"Both sides are about {shared!r}. Choose two features.")
    return Evidence(db, antecedent, consequent)
