"""Smoothers: how much of the evidence to keep, and how much to reserve for surprises.

Each takes the `Table` of one order and returns two weights: `kept` for every n-gram
(h, w), and `reserved` for every history h. With h' the history without its first word,

                 kept(h, w) + reserved(h) P(w | h')
    P(w | h) = --------------------------------------
                sum over v of kept(h, v) + reserved(h)

and below the unigram lies the uniform distribution.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import TypeAlias

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.ngram.table import Table

Weights: TypeAlias = tuple[Floats | Ints, Floats | Ints | float]
Smoother: TypeAlias = Callable[[Table], Weights]

DEFAULT_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)  # as KenLM's --discount_fallback


def maximum_likelihood(table: Table) -> Weights:
    """Keep every count, and reserve nothing."""
    return table.count, 0


@dataclass(frozen=True)
class AddK:
    """Pretend that every word was seen k more times after every history."""

    k: float = 1.0

    def __call__(self, table: Table) -> Weights:
        # Shorter n-grams keep nothing, so the reserve is shared out uniformly.
        return table.count * table.is_longest, self.k * table.vocabulary_size

    def __post_init__(self) -> None:
        if not (isinstance(self.k, Real) and 0 < self.k < math.inf):
            raise ValueError(f'k must be above 0, not {self.k!r}; for 0, use "mle".')


def witten_bell(table: Table) -> Weights:
    """Reserve one count for each time that a history was followed by a new word."""
    return table.count, table.sum_by_history(table.count > 0)


def kneser_ney(table: Table) -> Weights:
    """Take a discount off each count. Shorter n-grams count contexts, not tokens."""
    count = np.where(table.is_longest, table.count, table.continuations)
    discount = kneser_ney_discounts(count).take(count, mode="clip")  # 3 means 3+
    return count - discount, table.sum_by_history(discount)


def kneser_ney_discounts(count: Ints) -> Floats:
    """D[c], the discount for a count of c = 0, 1, 2, and 3 or more."""
    N = {c: np.count_nonzero(count == c) for c in (1, 2, 3, 4)}  # counts of counts
    if N[1] and N[2] and N[3]:
        Y = N[1] / (N[1] + 2 * N[2])
        discounts = [c - Y * (c + 1) * N[c + 1] / N[c] for c in (1, 2, 3)]
        if min(discounts) > 1e-9:  # above zero, and not just by rounding
            return np.array([0, *discounts])
    return np.array(DEFAULT_DISCOUNTS)  # too little data, or too few kinds of token
