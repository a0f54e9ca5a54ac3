"""Integrate over a few parameters, for a batch of problems at once.

Laplace's method fits a Gaussian at the peak of the posterior. Gauss-Hermite quadrature
then samples the real posterior at points chosen for that Gaussian, to correct it.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from langlib.arrays import Floats, Ints

LogDensity = Callable[[Floats], Floats]
"""From points, indexed by problem, point and parameter, to a number for each."""

MAX_MOVE = 1.0  # in one step, on the log or logit scale
MAX_ROUNDS = 40


class Gaussian(NamedTuple):
    mean: Floats
    axes: Floats
    """Its columns reach one standard deviation: the covariance is axes @ axes.T."""

    def at(self, offsets: Floats) -> Floats:
        """The points that lie these numbers of standard deviations from the mean."""
        return self.mean[:, None] + offsets @ self.axes.mT


def laplace(
    density_of: Callable[[Ints], LogDensity],
    start: Floats,
    spread: Floats,
    stride: float = 0.02,
) -> Gaussian:
    """Climb to each peak by Newton's method, from a guess at its place and width.

    `density_of(problems)` gives the density of those that are still climbing. `stride`,
    in standard deviations, is the step of the finite differences. We stop when Newton's
    step is shorter than that.
    """
    count, dimensions = start.shape
    mean, axes = start.copy(), spread[:, :, None] * np.eye(dimensions)
    best, best_height = start.copy(), np.full(count, -np.inf)
    climbing = np.arange(count)
    density = density_of(climbing)
    for _ in range(MAX_ROUNDS):
        here = Gaussian(mean[climbing], axes[climbing])
        height, slope, bend = _derivatives(density, here, stride)
        bends, directions = np.linalg.eigh(bend)
        rescale = directions / np.sqrt(np.maximum(np.abs(bends), 0.1))[:, None]
        step = np.einsum("pij,pi->pj", rescale, slope)
        move = np.einsum("pij,pj->pi", here.axes @ rescale, step)
        move /= np.maximum(1, np.abs(move).max(axis=1, keepdims=True) / MAX_MOVE)

        overshot = height < best_height[climbing] - 0.1
        back, on = climbing[overshot], climbing[~overshot]
        mean[back] = (mean[back] + best[back]) / 2
        best[on], best_height[on] = mean[on], height[~overshot]
        mean[on] += move[~overshot]
        axes[on] = (here.axes @ rescale)[~overshot]

        has_width = ((bends > 0.1) & (bends < 10)).all(axis=1)
        done = ~overshot & has_width & (np.linalg.norm(step, axis=1) < stride)
        if done.all():
            break
        if done.any():
            climbing = climbing[~done]
            density = density_of(climbing)
    return Gaussian(mean, axes)


def _derivatives(
    density: LogDensity, here: Gaussian, stride: float
) -> tuple[Floats, Floats, Floats]:
    """The height, the gradient and minus the Hessian, along the Gaussian's axes."""
    d = here.mean.shape[1]
    unit, twos = np.eye(d), list(combinations(range(d), 2))
    offsets = [np.zeros(d), *unit, *-unit, *(unit[i] + unit[j] for i, j in twos)]
    heights = density(here.at(stride * np.array(offsets)))
    centre, ahead, behind, corners = np.split(heights, [1, 1 + d, 1 + 2 * d], axis=1)
    bend = (2 * centre - ahead - behind)[:, :, None] * unit
    for corner, (i, j) in zip(corners.T, twos, strict=True):
        bend[:, i, j] = bend[:, j, i] = ahead[:, i] + ahead[:, j] - corner - centre.T
    return centre[:, 0], (ahead - behind) / (2 * stride), bend / stride**2


def gauss_hermite(peak: Gaussian, sizes: Sequence[int]) -> tuple[Floats, Floats]:
    """Points, and log weights such that the integral of f is the sum of w f(point).

    `sizes` gives the number of points for each parameter. One each is Laplace's method.
    """
    rules = [np.polynomial.hermite_e.hermegauss(size) for size in sizes]
    offsets = np.array(list(product(*(nodes for nodes, _ in rules))))
    weights = np.prod(list(product(*(weights for _, weights in rules))), axis=1)
    axes: Floats = np.asarray(np.linalg.cholesky(peak.axes @ peak.axes.mT))
    volume = np.linalg.slogdet(axes).logabsdet[:, None]
    log_weights = np.log(weights) + (offsets**2).sum(axis=1) / 2 + volume
    return Gaussian(peak.mean, axes).at(offsets), log_weights


def log_integral(density: LogDensity, peak: Gaussian, sizes: Sequence[int]) -> Floats:
    points, log_weights = gauss_hermite(peak, sizes)
    return np.asarray(logsumexp(density(points) + log_weights, axis=1))


def log_uniform(logits: Floats) -> Floats:
    """The log density of logit(p), when p is uniform: log p + log(1 - p)."""
    return np.asarray(-np.logaddexp(0, logits) - np.logaddexp(0, -logits))


def guess_logit(yes: Floats, no: Floats) -> tuple[Floats, Floats]:
    """The log odds that counts suggest, and roughly their standard deviation."""
    return np.log((yes + 1) / (no + 1)), np.sqrt(1 / (yes + 1) + 1 / (no + 1))
