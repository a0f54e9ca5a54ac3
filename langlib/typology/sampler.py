"""The paper's inference: Gibbs sampling, with a rejection step, for one pair.

The search does not use it. It is here to be read, and to check the exact sums against.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import expit, xlogy

from langlib.arrays import Floats, Ints
from langlib.progress import progress
from langlib.typology.database import UNKNOWN
from langlib.typology.flat import NOISE, true_values
from langlib.typology.hierarchy import SCALE, SHAPE
from langlib.typology.tree import Tree

Rng = np.random.Generator

TRIES = 20
COMBINATIONS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


def gibbs(
    a: Ints,
    b: Ints,
    tree: Tree | None = None,
    sweeps: int = 1000,
    noise: float = NOISE,
    seed: int = 0,
) -> pd.DataFrame:
    """A row of samples for each sweep: of Flat, or with a tree of the hierarchy."""
    if not 0 < noise < 0.5:
        raise ValueError(f"noise must be above 0 and below 0.5, not {noise}.")
    rng = np.random.default_rng(seed)
    seen = (a != UNKNOWN) | (b != UNKNOWN)
    chain = Chain(np.c_[a, b][seen], noise, rng)
    switch = (
        Switch(rng)
        if tree is None
        else Tendencies(tree._replace(home=tree.home[seen]), rng)
    )
    trace = [chain.sweep(switch) for _ in progress(range(sweeps), "Sampling", "sweep")]
    return pd.DataFrame(trace).rename_axis("sweep")


class Chain:
    """What the Flat and hierarchical models share: pi1, pi2 and the error rates."""

    def __init__(self, records: Ints, noise: float, rng: Rng) -> None:
        self.noise, self.rng = noise, rng
        self.known = (records != UNKNOWN).sum(axis=1, keepdims=True)
        # How many of a language's cells would be wrong, for each possible truth.
        self.wrong = (records[:, None] == 1 - COMBINATIONS).sum(axis=2)
        self.rates = np.full(len(records), noise)
        self.pi1, self.pi2 = rng.random(2)

    def sweep(self, switch: "Switch | Tendencies") -> dict[str, float]:
        """Draw each unknown in turn, given the latest values of all the others."""
        rng, rates = self.rng, self.rates[:, None]
        record = rates**self.wrong * (1 - rates) ** (self.known - self.wrong)
        off, on = (record * true_values(self.pi1, self.pi2, m) for m in [0, 1])
        m = switch.draw(np.log(on.sum(axis=1) / off.sum(axis=1)))

        chances = np.where(m[:, None], on, off).cumsum(axis=1)
        truth = (chances < rng.random((len(m), 1)) * chances[:, -1:]).sum(axis=1)
        a, b = COMBINATIONS[truth].T
        free = b[m * a == 0]  # where the implication did not force B
        self.pi1 = rng.beta(1 + a.sum(), 1 + (1 - a).sum())
        self.pi2 = rng.beta(1 + free.sum(), 1 + (1 - free).sum())

        errors = self.wrong[np.arange(len(m)), truth]
        self.rates = reject(self.prior_rates, errors, self.known[:, 0], self.rates, rng)
        return switch.state() | {
            "pi1": self.pi1,
            "pi2": self.pi2,
            "noise": self.rates.mean(),
        }

    def prior_rates(self, languages: Ints) -> Floats:
        return self.rng.beta(1, 1 / self.noise - 1, len(languages))


def reject(
    propose: Callable[[Ints], Floats],
    hits: Ints | Floats,
    trials: Ints | Floats,
    old: Floats,
    rng: Rng,
    chance_of: Callable[[Floats], Floats] = lambda p: p,
) -> Floats:
    """Sample from prior x binomial likelihood, by thinning samples of the prior.

    A proposal is accepted with its likelihood, as a share of the largest possible.
    Where every try fails, the old value stays, which leaves the chain correct.
    """

    def log_likelihood(p: Floats, at: Ints) -> Floats:
        return np.asarray(xlogy(hits[at], p) + xlogy(trials[at] - hits[at], 1 - p))

    new, waiting = old.copy(), np.arange(len(old))
    largest = log_likelihood(hits / np.maximum(trials, 1), waiting)
    for _ in range(TRIES):
        proposal = propose(waiting)
        share = np.exp(log_likelihood(chance_of(proposal), waiting) - largest[waiting])
        accepted = rng.random(len(waiting)) < share
        new[waiting[accepted]] = proposal[accepted]
        if not len(waiting := waiting[~accepted]):
            break
    return new


class Switch:
    """Flat: one m for all languages."""

    def __init__(self, rng: Rng) -> None:
        self.rng, self.m = rng, 0

    def draw(self, log_ratios: Floats) -> Ints:
        self.m = int(self.rng.random() < expit(log_ratios.sum()))
        return np.full(len(log_ratios), self.m)

    def state(self) -> dict[str, float]:
        return {"m": self.m}


class Tendencies:
    """The hierarchy: an m for each language, a z for each group, and sigma."""

    def __init__(self, tree: Tree, rng: Rng) -> None:
        self.tree, self.rng = tree, rng
        self.z, self.sigma = np.zeros(len(tree.parent)), 1.0

    def draw(self, log_ratios: Floats) -> Ints:
        chance = expit(self.z[self.tree.home] + log_ratios)
        m = (self.rng.random(len(chance)) < chance).astype(int)
        # Given the odd levels, the groups at even ones are independent; and in turn.
        for parity in [0, 1]:
            self._draw_groups(np.flatnonzero(self.tree.depth % 2 == parity), m)
        steps = self.z - self._above()
        scale = SCALE + (steps**2).sum() / 2
        self.sigma = np.sqrt(scale / self.rng.gamma(SHAPE + len(steps) / 2))
        return m

    def state(self) -> dict[str, float]:
        return {"root": self.z[0], "sigma": self.sigma}

    def _above(self) -> Floats:
        return np.where(self.tree.depth > 0, self.z[self.tree.parent], 0)

    def _draw_groups(self, groups: Ints, m: Ints) -> None:
        parent, home, size = self.tree.parent[1:], self.tree.home, len(self.z)
        neighbours = 1 + np.bincount(parent, minlength=size)
        total = self._above() + np.bincount(parent, self.z[1:], size)
        mean, sd = (
            (total / neighbours)[groups],
            self.sigma / np.sqrt(neighbours[groups]),
        )
        self.z[groups] = reject(
            lambda at: self.rng.normal(mean[at], sd[at]),
            np.bincount(home, m, size)[groups],
            np.bincount(home, minlength=size)[groups],
            self.z[groups],
            self.rng,
            expit,
        )
