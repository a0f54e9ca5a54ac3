"""From the coevolution model's fits to a verdict on each implication."""

import numpy as np
from scipy.special import gammaincinv, ndtr

from langlib.arrays import Floats, Ints
from langlib.typology import coevolution
from langlib.typology.batches import Columns, in_batches
from langlib.typology.candidates import Candidates
from langlib.typology.database import UNKNOWN
from langlib.typology.integration import Gaussian
from langlib.typology.tree import Tree

FALSE_DISCOVERY_RATE = 0.05
MIN_STRENGTH = 2 / 3
CELLS_IN_A_BATCH = 600_000


def judge(tree: Tree, candidates: Candidates) -> Columns:
    """The score is the low end of the strength's 95% interval."""
    peak, z = _fit_each_pair_once(tree, candidates)
    ratio = np.exp(log_exception_ratio(peak.mean))
    ahead, behind = (log_exception_ratio(peak.at(s * np.eye(3))) for s in [0.5, -0.5])
    # The ratio is as uncertain as a count of this many exceptions would be. Its Gamma
    # posterior stays sensible at an empty cell, where a normal one is far too wide.
    count = 1 / ((ahead - behind) ** 2).sum(axis=1)
    low, high = (1 - ratio * gammaincinv(count, q) / count for q in [0.975, 0.025])
    strength = 1 - ratio
    p = ndtr(-z)
    # A weak link is no implication, however sure we are that it is there.
    q = benjamini_hochberg(
        np.where(strength >= MIN_STRENGTH, p, 1), candidates.searched
    )
    return {
        "score": low,
        "supported": q <= FALSE_DISCOVERY_RATE,
        "strength": strength,
        "low": low,
        "high": high,
        "p": p,
        "q": q,
    }


def log_exception_ratio(parameters: Floats) -> Floats:
    """log of P(A and not B), over what it would be if they were independent."""
    no_no, _, yes_no, yes_yes = np.moveaxis(coevolution.log_table(parameters), -1, 0)
    return np.asarray(
        yes_no - np.logaddexp(yes_no, yes_yes) - np.logaddexp(yes_no, no_no)
    )


def benjamini_hochberg(p: Floats, tests: int) -> Floats:
    """q-values: of those with q below 5%, we expect under 5% to be false.

    `tests` may exceed len(p). The tests that are left out count as having p = 1.
    """
    order = np.argsort(p)
    expected_share = p[order] * tests / np.arange(1, len(p) + 1)
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(expected_share[::-1])[::-1]
    return np.minimum(q, 1)


def _fit_each_pair_once(tree: Tree, candidates: Candidates) -> tuple[Gaussian, Floats]:
    """A -> B, B -> A and their negations all read one table, so they share a fit."""
    cells, size = candidates.cells, CELLS_IN_A_BATCH // len(tree.home)
    ends = np.c_[candidates.antecedent, candidates.consequent]
    negated = _negates_previous(cells)[ends]
    ends = ends - negated
    used, ends = np.unique(ends, return_inverse=True)
    cells, ends = cells[used], ends.reshape(-1, 2)
    pairs, position = np.unique(np.sort(ends), axis=0, return_inverse=True)

    keep = in_batches(
        lambda rows: {"keep": coevolution.retention(tree, cells[rows])},
        len(cells),
        size,
    )["keep"]

    def fit(batch: Ints) -> Columns:
        a, b = pairs[batch].T
        peak, z = coevolution.fit(tree, cells[a], cells[b], keep[a], keep[b])
        return {"mean": peak.mean, "axes": peak.axes, "z": z}

    fits = in_batches(fit, len(pairs), size)
    mean, axes, z = (column[position.ravel()] for column in fits.values())
    swap = ends[:, 0] > ends[:, 1]
    mean[swap], axes[swap] = mean[swap][:, [1, 0, 2]], axes[swap][:, [1, 0, 2]]
    signs = 1 - 2 * np.c_[negated, negated[:, 0] ^ negated[:, 1]]
    return Gaussian(signs * mean, signs[:, :, None] * axes), signs[:, 2] * z


def _negates_previous(cells: Ints) -> Ints:
    """1 where a property is the one before it with yes and no exchanged, else 0."""
    negates = np.zeros(len(cells), int)
    for i in range(1, len(cells)):
        opposite = np.where(cells[i] == UNKNOWN, UNKNOWN, 1 - cells[i])
        negates[i] = not negates[i - 1] and np.array_equal(opposite, cells[i - 1])
    return negates
