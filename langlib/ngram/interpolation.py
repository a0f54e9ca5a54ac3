"""Jelinek-Mercer smoothing: a mixture of all orders, with weights fitted by EM."""

from collections.abc import Sequence

import numpy as np

from langlib.arrays import Bools, Floats, Ints
from langlib.ngram.corpus import Sentences, read_blocks
from langlib.ngram.counts import Counts, unpack, walk
from langlib.ngram.smoothing import Weights
from langlib.ngram.table import Table

EM_TOKENS = 50_000  # plenty for one weight an order
EM_STEPS = 200
EM_TOLERANCE = 1e-5


class JelinekMercer:
    """Order n keeps the share `weights[n - 1]` and passes the rest to the order below.

    Without `weights`, EM fits them on `held_out` sentences. Without those, it holds out
    training tokens one at a time, each predicted from the counts of all the others.
    """

    def __init__(
        self, weights: Sequence[float] | None = None, held_out: Sentences | None = None
    ) -> None:
        if weights is not None and held_out is not None:
            raise ValueError("Give weights, or held_out text to fit them on, not both.")
        if weights is not None and not all(0 <= weight <= 1 for weight in weights):
            raise ValueError(f"Weights must lie between 0 and 1, not {weights!r}.")
        self.weights = None if weights is None else tuple(map(float, weights))
        self._held_out = None if held_out is None else list(read_blocks(held_out))
        if self._held_out is not None and not any(len(b.ends) for b in self._held_out):
            raise ValueError("The held_out text has no tokens.")

    def __call__(self, table: Table) -> Weights:
        if self.weights is None or len(self.weights) < table.order:
            raise ValueError(f"There is no weight for order {table.order}.")
        weight = self.weights[table.order - 1]
        count = table.count.astype(np.float64)
        return weight * count, (1 - weight) * table.sum_by_history(count)

    def __repr__(self) -> str:
        weights = self.weights and [round(weight, 3) for weight in self.weights]
        return f"JelinekMercer(weights={weights})"

    def fitted(self, counts: Counts, order: int) -> "JelinekMercer":
        """This smoother with weights for a model of the given counts and order."""
        if self.weights is not None:
            return self
        if self._held_out is None:
            text, own_count = counts.text, 1
        else:
            text = [counts.vocabulary.encode(block) for block in self._held_out]
            own_count = 0
        evidence = _predictions(counts, order, _thin(text, counts), own_count)
        weights: Floats = np.full(order, 0.5)
        for _ in range(EM_STEPS):
            weights, before = em_step(weights, *evidence), weights
            if np.abs(weights - before).max() < EM_TOLERANCE:
                break
        return JelinekMercer(weights.tolist())


def em_step(weights: Floats, estimate: Floats, knows_history: Bools) -> Floats:
    """Better weights. The arrays have a row for each order, and a column a token."""
    # E: the posterior probability that order n produced each token.
    answers = np.append(1, weights)[:, None] * knows_history  # order 0 always answers
    is_asked = np.ones_like(answers)
    for n in reversed(range(len(weights))):
        is_asked[n] = is_asked[n + 1] * (1 - answers[n + 1])
    joint = is_asked * answers * estimate
    posterior = joint / joint.sum(axis=0)
    # M: how often each order answered, of the times that it could have.
    answered = posterior.sum(axis=1)
    could_have = (posterior.cumsum(axis=0) * knows_history).sum(axis=1)
    add_one: Floats = (answered + 1) / (could_have + 2)  # so never exactly 0 or 1
    return add_one[1:]


def _thin(blocks: list[Ints], counts: Counts) -> Ints:
    """Evenly spaced sentences of the text, about `EM_TOKENS` tokens in all."""
    text = np.concatenate(blocks)
    sentence = np.cumsum(text == counts.vocabulary.start, dtype=np.int32) - 1
    thinned: Ints = text[sentence % max(len(text) // EM_TOKENS, 1) == 0]
    return thinned[: 2 * EM_TOKENS]  # one sentence can be a whole book


def _predictions(
    counts: Counts, order: int, text: Ints, own_count: int
) -> tuple[Floats, Bools]:
    """Each order's relative frequency for each token, and whether it has one."""
    start = counts.vocabulary.start
    estimate = np.full((order + 1, len(text)), 1 / (len(counts.vocabulary) - 1))
    knows_history = np.ones(estimate.shape, np.bool_)
    for n, (history, row) in enumerate(walk(counts.indexes[:order], text, start)):
        table_history, _ = unpack(counts.indexes[n].keys)

        totals = np.bincount(table_history, counts.counts[n], history.max() + 1)
        # A zero is appended for MISSING, which is -1, to find.
        total = np.append(totals, 0)[history] - own_count
        count = np.append(counts.counts[n], 0)[row] - own_count
        knows_history[n + 1] = total > 0
        estimate[n + 1] = np.maximum(count, 0) / np.maximum(total, 1)
    return estimate[:, text != start], knows_history[:, text != start]
