"""The typology models by brute force, straight from their definitions."""

from itertools import product
from math import prod

import numpy as np
from scipy import stats
from scipy.special import beta, expit

UNKNOWN = 2


def language_likelihood(record, m, pi1, pi2, noise):
    """Sum over the true values, and integrate over the language's error rate."""
    total = 0
    for a, b in product([0, 1], repeat=2):
        chance_b = 1 if m and a else pi2
        truth = (pi1 if a else 1 - pi1) * (chance_b if b else 1 - chance_b)
        wrong = [r != t for r, t in zip(record, (a, b), strict=True) if r != UNKNOWN]
        errors, right, shape = sum(wrong), len(wrong) - sum(wrong), 1 / noise - 1
        total = total + truth * beta(1 + errors, shape + right) / beta(1, shape)
    return total


def evidence(records, ms, noise=0.05):
    """P(records | each language's m). The quadrature is exact for these polynomials."""
    nodes, weights = np.polynomial.legendre.leggauss(len(records) + 1)
    pi1, pi2 = np.meshgrid((nodes + 1) / 2, (nodes + 1) / 2)
    each = zip(records, ms, strict=True)
    likelihood = prod(language_likelihood(r, m, pi1, pi2, noise) for r, m in each)
    return weights @ likelihood @ weights / 4


def flat_log_odds(records, noise=0.05):
    on, off = (evidence(records, [m] * len(records), noise) for m in [1, 0])
    return np.log(on / off)


def hierarchy_means(lineages, records):
    """Enumerate every language's m, and average over quasi-random prior tendencies."""
    groups = sorted({path[:n] for path in lineages for n in range(len(path) + 1)})
    uniform = stats.qmc.Sobol(len(groups) + 3, seed=0).random(2**16).T
    sigma = np.sqrt(stats.invgamma(2, scale=2).ppf(uniform[0]))
    steps, z = iter(sigma * stats.norm.ppf(uniform[1:])), {}
    for group in groups:
        z[group] = (z[group[:-1]] if group else 0) + next(steps)
    weight = sum(
        evidence(records, ms)
        * prod(
            expit((2 * m - 1) * z[path]) for m, path in zip(ms, lineages, strict=True)
        )
        for ms in product([0, 1], repeat=len(records))
    )
    values = {
        "root": z[()],
        "sigma": sigma,
        "probability": z[()] > 0,
        "score": expit(z[()] + next(steps) + next(steps)),
    }
    return {name: np.average(v, weights=weight) for name, v in values.items()}


def coevolution_likelihood(lineages, records, table, keep_a, keep_b):
    """Enumerate the state of every group. `keep` is (to a language, to a group)."""
    states = list(product([0, 1], repeat=2))

    def change(old, new, kind):
        (a, b), (x, y), ka, kb = old, new, keep_a[kind], keep_b[kind]
        return (
            ka * kb * (old == new)
            + ka * (1 - kb) * (a == x) * table[x, y] / table[x].sum()
            + (1 - ka) * kb * (b == y) * table[x, y] / table[:, y].sum()
            + (1 - ka) * (1 - kb) * table[x, y]
        )

    def fits(record, state):
        return all(r in (s, UNKNOWN) for r, s in zip(record, state, strict=True))

    groups = sorted({path[: n + 1] for path in lineages for n in range(len(path))})
    total = 0
    for assignment in product(states, repeat=len(groups)):
        state = dict(zip(groups, assignment, strict=True))
        total += prod(
            change(state[g[:-1]], state[g], 1) if g[:-1] else table[state[g]]
            for g in groups
        ) * prod(
            sum(change(state[path], s, 0) for s in states if fits(record, s))
            for path, record in zip(lineages, records, strict=True)
        )
    return total
