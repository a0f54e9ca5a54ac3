"""Two properties change along the family tree, independently or together.

The long-run share of each combination is a 2 x 2 table. A family's ancestor is drawn
from it. Along a branch each property is kept, or else drawn anew from the table, given
the other if that was kept. A trait that a family inherited is thus one event, however
many languages show it.

Branch lengths are unknown. All branches that end in a language are taken to be alike,
and so are all that end in a group; each property has its own chance of lasting each.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_softmax

from langlib.arrays import Floats, Ints
from langlib.typology.candidates import count_kinds
from langlib.typology.database import NO, UNKNOWN, YES
from langlib.typology.flat import recording
from langlib.typology.integration import (
    Gaussian,
    LogDensity,
    guess_logit,
    laplace,
    log_uniform,
)
from langlib.typology.pruning import Forest, Level, Messages, add_up, grow, prune
from langlib.typology.tree import Tree

# The table's logarithm is alpha * a + beta * b + theta * a * b, where a and b are ±1/2
# and a * b is ±1/4. So theta is the log odds ratio, and 0 means independence.
SIGNS = np.array([[-2, -2, 2, 2], [-2, 2, -2, 2], [1, -1, -1, 1]]) / 4
SAME_A, SAME_B = (
    np.kron(np.eye(2), np.ones((2, 2))),
    np.kron(np.ones((2, 2)), np.eye(2)),
)


def log_table(parameters: Floats) -> Floats:
    """Of (no, no), (no, yes), (yes, no), (yes, yes). Theta is 0 if it is left out."""
    return np.asarray(log_softmax(parameters @ SIGNS[: parameters.shape[-1]], axis=-1))


def transition(table: Floats, keep_a: Floats, keep_b: Floats) -> Floats:
    """P(the child's combination | the parent's), as a 4 x 4 matrix."""
    keep_a, keep_b = keep_a[..., None, None], keep_b[..., None, None]
    new_both = table[..., None, :]
    new_a = SAME_B * new_both / (table @ SAME_B)[..., None]  # P(a | b)
    new_b = SAME_A * new_both / (table @ SAME_A)[..., None]  # P(b | a)
    return np.asarray(
        keep_a * keep_b * np.eye(4)
        + (1 - keep_a) * keep_b * new_a
        + keep_a * (1 - keep_b) * new_b
        + (1 - keep_a) * (1 - keep_b) * new_both
    )


def log_likelihood(
    forest: Forest, table: Floats, keep_a: Floats, keep_b: Floats
) -> Messages:
    """Of each look of family. `keep` ends in two chances: to a language, to a group."""
    to_language, to_group = (
        transition(table, keep_a[..., i], keep_b[..., i]).transpose(0, 2, 3, 1)
        for i in range(2)
    )
    leaves = np.log(np.einsum("pijk,jc->pcik", to_language, recording(0)))
    to_group, ancestors = np.ascontiguousarray(to_group), table.mT[:, None]

    def branch(below: Messages, level: Level) -> Messages:
        chances = ancestors if level is forest.levels[-1] else to_group
        return np.asarray(np.einsum("nijk,njk->nik", chances[level.pair], below))

    return prune(forest, leaves.reshape(-1, *leaves.shape[2:]), branch)[:, 0]


def retention(tree: Tree, cells: Ints) -> Floats:
    """Each property's chance of lasting a branch to a language, and to a group."""
    everything = grow(tree, cells, np.full_like(cells, UNKNOWN))

    def posterior(properties: Ints) -> LogDensity:
        forest = everything.select(properties)

        def density(logits: Floats) -> Floats:
            table, keep = np.exp(log_table(logits[..., :1])), expit(logits[..., 1:])
            families = log_likelihood(forest, table, keep, keep)
            prior: Floats = log_uniform(logits).sum(axis=2)
            return add_up(forest.families, families) + prior

        return density

    share, _ = guess_logit((cells == YES).sum(axis=1), (cells == NO).sum(axis=1))
    start = np.c_[share, np.zeros((len(cells), 2))]
    return np.asarray(expit(laplace(posterior, start, 0 * start + 0.3).mean[:, 1:]))


class Fit(NamedTuple):
    """What the tree says about each pair, whichever way round it is asked."""

    peak: Gaussian
    """The posterior of alpha, beta and theta."""
    z: Floats
    """Standard normal if the two are independent. Its sign is theta's."""


def fit(tree: Tree, a: Ints, b: Ints, keep_a: Floats, keep_b: Floats) -> Fit:
    """Fit each pair with and without theta, and compare the likelihoods."""
    # Languages with one of the two are often a different sample, so they are left out.
    either_unknown = (a == UNKNOWN) | (b == UNKNOWN)
    a, b = (np.where(either_unknown, np.int8(UNKNOWN), cells) for cells in [a, b])
    everything, every_pair = grow(tree, a, b), np.arange(len(a))

    def by_family(forest: Forest, pairs: Ints, parameters: Floats) -> Messages:
        table = np.exp(log_table(parameters))
        return log_likelihood(forest, table, keep_a[pairs, None], keep_b[pairs, None])

    def posterior(pairs: Ints) -> LogDensity:
        forest = everything.select(pairs)
        return lambda parameters: (
            add_up(forest.families, by_family(forest, pairs, parameters))
            + log_table(parameters).sum(axis=2) / 2  # half a language in each cell
        )

    counts = count_kinds(a, b)[:, :2, :2].reshape(-1, 4) + 0.5
    start = np.log(counts) @ np.linalg.pinv(SIGNS)
    spread = np.sqrt((1 / counts).sum(axis=1, keepdims=True)) * [0.7, 0.7, 1.4]
    together = laplace(posterior, start, spread)
    table = np.exp(log_table(together.mean))
    margins = np.log(table[:, [2, 1]] + table[:, [3]]) - np.log(
        table[:, [1, 2]] + table[:, [0]]
    )
    apart = laplace(posterior, margins, spread[:, :2])

    # The last axis of a triangular root moves theta, and the others only to match.
    covariance = together.axes @ together.axes.mT
    along_theta = covariance[:, 2] / np.sqrt(covariance[:, 2, 2:])
    peak, null = together.mean, np.c_[apart.mean, np.zeros(len(a))]
    points = np.stack([peak, null, peak + along_theta / 2, peak - along_theta / 2], 1)
    at_peak, at_null, ahead, behind = by_family(everything, every_pair, points).T
    # If the model is right, the families' pulls on theta have squares that sum to 1.
    # If they disagree by more than that, the evidence is discounted to match.
    share = np.clip(4 * (2 * at_peak - ahead - behind), 0, 0.5)  # of the information
    pull = (ahead - behind) / (1 - share)  # a big family has drawn the peak to itself
    inflation = np.maximum(1, everything.families @ pull**2)
    gain = np.maximum(0, everything.families @ (at_peak - at_null))
    z = np.sign(peak[:, 2]) * np.sqrt(2 * gain / inflation)
    return Fit(Gaussian(peak, together.axes * np.sqrt(inflation)[:, None, None]), z)
