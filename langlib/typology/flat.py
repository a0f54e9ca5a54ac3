"""Daumé and Campbell's Flat model, in which the languages are independent.

A language has A with probability pi1. If the implication is in force (m = 1) and it has
A, then it has B. Otherwise it has B with probability pi2. Each cell is then recorded
wrongly with the language's own probability, drawn from a Beta with mean `noise`.
"""

from functools import partial

import numpy as np
from scipy.special import expit

from langlib.arrays import Floats, Ints
from langlib.typology.database import NO, YES
from langlib.typology.integration import (
    LogDensity,
    guess_logit,
    laplace,
    log_integral,
    log_uniform,
)

NOISE = 0.05
TINY = 1e-300  # stands for 0 under a logarithm


def true_values(pi1: Floats, pi2: Floats, m: int) -> Floats:
    """P(a, b | m), for (a, b) = (no, no), (no, yes), (yes, no), (yes, yes)."""
    b_given_a = m + (1 - m) * pi2
    without_a = [(1 - pi1) * (1 - pi2), (1 - pi1) * pi2]
    with_a = [pi1 * (1 - b_given_a), pi1 * b_given_a]
    return np.stack(without_a + with_a, axis=-1)


def recording(noise: float) -> Floats:
    """P(the nine kinds of record | the four true values), over all error rates."""
    if not 0 <= noise < 0.5:
        raise ValueError(f"noise must be at least 0 and below 0.5, not {noise}.")
    # One cell is recorded as no, yes or unknown by the matrix right + rate * flip.
    right = np.array([[1, 0, 1], [0, 1, 1]])
    flip = np.array([[-1, 1, 0], [1, -1, 0]])
    # Two cells share the rate, so we need its mean and its mean square, and no more.
    mean_square = 2 * noise**2 / (1 + noise)  # of Beta(1, 1 / noise - 1)
    return np.asarray(
        np.kron(right, right)
        + noise * (np.kron(right, flip) + np.kron(flip, right))
        + mean_square * np.kron(flip, flip)
    )


def log_odds(counts: Ints, noise: float = NOISE, points: int = 9) -> Floats:
    """log P(m = 1 | data) - log P(m = 0 | data), from each pair's 3 x 3 counts."""
    channel, kinds = recording(noise), counts.reshape(-1, 9).astype(float)

    def posterior(pairs: Ints, m: int) -> LogDensity:
        def density(logits: Floats) -> Floats:
            pi1, pi2 = expit(logits).transpose(2, 0, 1)
            records = np.log(true_values(pi1, pi2, m) @ channel + TINY)
            likelihood = np.einsum("pkc,pc->pk", records, kinds[pairs])
            return np.asarray(likelihood + log_uniform(logits).sum(axis=2))

        return density

    evidence = []
    for m in [0, 1]:
        peak = laplace(partial(posterior, m=m), *first_guess(counts, m))
        everything = posterior(np.arange(len(counts)), m)
        evidence.append(log_integral(everything, peak, [points, points]))
    refuted = (noise == 0) & (counts[:, YES, NO] > 0)
    return np.where(refuted, -np.inf, evidence[1] - evidence[0])


def first_guess(counts: Ints, m: int) -> tuple[Floats, Floats]:
    """The logits of pi1 and pi2, and their spread, if there were no noise."""
    a = counts.sum(axis=2).astype(float)
    b = (counts[:, NO] if m else counts.sum(axis=1)).astype(float)
    return guess_logit(np.c_[a[:, YES], b[:, YES]], np.c_[a[:, NO], b[:, NO]])
