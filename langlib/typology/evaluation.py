"""The paper's evaluations: restoring cells, comparing rankings, and its top 30."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import kendalltau

from langlib.data import TABLES
from langlib.typology.database import YES, Database

PAIR = ["antecedent", "consequent"]
TOP_K = tuple(2**power for power in range(1, 11))


def hide_cells(db: Database, share: float = 0.1, seed: int = 0) -> Database:
    """A copy in which each cell has this chance of having become unknown."""
    hidden = np.random.default_rng(seed).random(db.values.shape) < share
    return replace(db, values=db.values.mask(hidden))


def restoration(
    db: Database, visible: Database, ranking: pd.DataFrame, ks: Sequence[int] = TOP_K
) -> pd.DataFrame:
    """How well the top k implications restore the cells that `visible` lacks.

    A cell is guessed by the best implication that applies to it. `accuracy` is on the
    `cells` so guessed, and `majority` is that of the commonest value on the same ones.
    `overall` is on all hidden cells, with the commonest value wherever none applies.
    """
    truth, shown = (
        np.array([column.cat.codes for _, column in each.values.items()])
        for each in [db, visible]
    )
    hidden = (shown < 0) & (truth >= 0)
    commonest = [np.bincount(row[row >= 0], minlength=1).argmax() for row in shown]
    majority = truth == np.array(commonest)[:, None]
    rank, right = np.full(truth.shape, np.inf), majority.copy()
    position = {feature: i for i, feature in enumerate(db.values.columns)}
    for place, (a, b) in enumerate(ranking[PAIR].head(max(ks)).to_numpy(), start=1):
        [(feature, value)] = db.parse(b)
        row = position[feature]
        applies = hidden[row] & np.isinf(rank[row]) & (visible.cells(a) == YES)
        rank[row, applies], right[row, applies] = place, truth[row, applies] == value
    rows = [
        {
            "cells": (guessed := rank <= k).sum(),
            "accuracy": right[guessed].mean() if guessed.any() else np.nan,
            "majority": majority[guessed].mean() if guessed.any() else np.nan,
            "overall": np.where(guessed, right, majority)[hidden].mean(),
        }
        for k in ks
    ]
    return pd.DataFrame(rows, pd.Index(ks, name="k"))


def agreement(first: pd.DataFrame, second: pd.DataFrame) -> float:
    """Kendall's tau on the paper's scale: 1 the same, 1/2 unrelated, 0 reversed."""
    both = first.merge(second, on=PAIR)
    return float(kendalltau(both["score_x"], both["score_y"]).statistic + 1) / 2


def published() -> pd.DataFrame:
    """The paper's LingHier top 30, in the names of `wals()`, with who proposed each."""
    return pd.read_csv(
        TABLES / "daume-campbell.csv", index_col=0, keep_default_na=False
    )


def ranks(results: pd.DataFrame, wanted: pd.DataFrame) -> "pd.Series[float]":
    """Where each wanted implication stands in the results: from 1, or NaN if absent."""
    place = {tuple(pair): i for i, pair in enumerate(results[PAIR].to_numpy(), start=1)}
    found = [place.get(tuple(pair), np.nan) for pair in wanted[PAIR].to_numpy()]
    return pd.Series(found, wanted.index, float)
