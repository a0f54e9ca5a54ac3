"""Daumé and Campbell's hierarchical model: LingHier or DistHier, according to the tree.

Every group has a tendency z. The root's is N(0, sigma²), and any other's is N(its
parent's, sigma²). The implication is in force in a language with probability
sigmoid(z of its group), and the Flat model does the rest.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.special import expit, logsumexp, softmax

from langlib.arrays import Floats, Ints
from langlib.typology.candidates import count_kinds
from langlib.typology.flat import NOISE, first_guess, recording, true_values
from langlib.typology.integration import (
    Gaussian,
    LogDensity,
    gauss_hermite,
    laplace,
    log_uniform,
)
from langlib.typology.pruning import KINDS, Forest, Messages, add_up, grow, prune
from langlib.typology.tree import Tree

SHAPE, SCALE = 2.0, 2.0  # sigma² is inverse-gamma; the paper gives no prior


class Accuracy(NamedTuple):
    states: int = 41
    """Points on the grid of tendencies."""
    points: tuple[int, int, int] = (2, 3, 5)
    """Quadrature points for pi1, pi2 and sigma."""


USUAL = Accuracy()


class Grid(NamedTuple):
    """Tendencies in units of sigma, so that one grid serves every sigma."""

    u: Floats
    step: Messages
    """P(a child's u | its parent's)."""
    root: Floats
    """A finer grid, since many families pin the root down closely."""
    refine: Floats
    """Interpolates from `u` to `root`."""


@cache
def make_grid(states: int, depth: int) -> Grid:
    reach = max(6, 3 * np.sqrt(depth))
    t = np.linspace(-2, 2, states)
    u = reach * np.sinh(t) / np.sinh(2)  # densest near 0, where the sigmoid is steep
    step = np.exp(-((u - u[:, None]) ** 2) / 2) * np.cosh(t)
    step /= step.sum(axis=1, keepdims=True)
    root = np.linspace(-reach, reach, 8 * states)
    refine = CubicSpline(u, np.eye(states))(root)
    return Grid(u, (step + 1e-18).astype(np.float32), root, refine)


def log_joint(forest: Forest, grid: Grid, logs: Floats, noise: float) -> Floats:
    """log P(data, the root's u, pi1, pi2, sigma), by pair, root and setting."""
    pi1, pi2, sigma = expit(logs[..., 0]), expit(logs[..., 1]), np.exp(logs[..., 2])
    off, on = (
        (true_values(pi1, pi2, m) @ recording(noise)).mT[:, :, None] for m in [0, 1]
    )
    z = sigma[:, None, None] * grid.u[:, None]
    leaves = np.log(expit(z) * on + expit(-z) * off + 1e-30, dtype=np.float32)
    leaves = leaves.reshape(KINDS * len(logs), len(grid.u), -1)
    families = prune(forest, leaves, lambda below, _: grid.step @ below)
    world = add_up(forest.families, families)
    prior = log_prior(logs)[:, None] - grid.root[:, None] ** 2 / 2
    return np.asarray(grid.refine @ world + prior)


def log_prior(logs: Floats) -> Floats:
    """Of logit pi1, logit pi2 and log sigma, up to a constant."""
    of_sigma = -2 * SHAPE * logs[..., 2] - SCALE * np.exp(-2 * logs[..., 2])
    return np.asarray(log_uniform(logs[..., :2]).sum(axis=-1) + of_sigma)


def fit(
    tree: Tree, a: Ints, b: Ints, noise: float = NOISE, accuracy: Accuracy = USUAL
) -> dict[str, Floats]:
    """Posterior means for each pair, over the tree and all three parameters."""
    grid = make_grid(accuracy.states, int(tree.depth.max()))
    forest = grow(tree, a, b)
    peak = find_peak(forest, grid, count_kinds(a, b), noise)
    logs, log_weights = gauss_hermite(peak, accuracy.points)
    joint = log_joint(forest, grid, logs, noise) + log_weights[:, None]
    return summarize(tree, grid, logs, softmax(joint, axis=(1, 2)))


def find_peak(forest: Forest, grid: Grid, counts: Ints, noise: float) -> Gaussian:
    def posterior(pairs: Ints) -> LogDensity:
        part = forest.select(pairs)
        return lambda logs: logsumexp(log_joint(part, grid, logs, noise), axis=1)

    start, spread = first_guess(counts, m=1)
    start = np.c_[start, np.full(len(counts), 0.4)]
    spread = np.c_[spread, np.full(len(counts), 0.25)]
    return laplace(posterior, start, spread, stride=0.4)  # wide, for single precision


def summarize(
    tree: Tree, grid: Grid, logs: Floats, posterior: Floats
) -> dict[str, Floats]:
    """The score is P(m = 1) in a language of a family that we have not yet seen.

    The paper ranks by the root's mean z. That grows with sigma, and so favours any
    consequent that runs in families, whatever the antecedent.
    """
    sigma = np.exp(logs[:, None, :, 2])
    in_force = expit(sigma * grid.u[:, None])
    for _ in range(round(np.median(tree.depth[tree.home]))):
        in_force = grid.step @ in_force
    z = sigma * grid.root[:, None]
    values = {
        "score": np.clip(grid.refine @ in_force, 0, 1),
        "root": z,
        "sigma": sigma,
        "probability": z > 0,
    }
    return {name: (posterior * v).sum(axis=(1, 2)) for name, v in values.items()}
