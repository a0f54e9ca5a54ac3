"""Invent features for real languages, so that we know which implications are true."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.special import ndtri

from langlib.arrays import Bools, Floats, Ints
from langlib.typology.database import Database
from langlib.typology.tree import Tree, genealogy, positions

Process = Callable[[Tree, float, float, np.random.Generator], Bools]
"""From a tree, the share of languages with a trait and its stability, to who has it."""

WITH_A, WITHOUT_A = 0.97, 0.3  # P(B) in a planted implication


def redraw(
    tree: Tree, share: float, keep: float | Floats, rng: np.random.Generator
) -> Bools:
    """Along each branch the trait is kept, or else drawn anew."""
    size = len(tree.parent) + len(tree.home)
    fresh, kept = rng.random(size) < share, rng.random(size) < keep
    return _descend(tree, fresh, lambda old, at: np.where(kept[at], old, fresh[at])) > 0


def uneven(tree: Tree, share: float, keep: float, rng: np.random.Generator) -> Bools:
    """The same, but branches differ in length, alike for every feature."""
    lengths = np.random.default_rng(0).lognormal(size=len(tree.parent) + len(tree.home))
    return redraw(tree, share, keep**lengths, rng)


def threshold(tree: Tree, share: float, keep: float, rng: np.random.Generator) -> Bools:
    """A hidden number wanders down the tree, and the trait shows where it is low."""
    shock = rng.normal(size=len(tree.parent) + len(tree.home))
    hidden = _descend(
        tree, shock, lambda old, at: np.sqrt(keep) * old + np.sqrt(1 - keep) * shock[at]
    )
    return np.asarray(hidden < ndtri(share))


def urn(tree: Tree, share: float, keep: float, rng: np.random.Generator) -> Bools:
    """Each group has its own frequency of the trait, drawn around its parent's."""

    def around(frequency: Floats, _: object) -> Floats:
        weight = keep / (1 - keep)
        return rng.beta(weight * frequency + 1e-9, weight * (1 - frequency) + 1e-9)

    families = around(np.full(len(tree.parent), share), None)
    chance = _descend(tree, families, around)
    return np.asarray(rng.random(len(chance)) < chance)


PROCESSES: dict[str, Process] = {
    p.__name__: p for p in [redraw, uneven, threshold, urn]
}


class World(NamedTuple):
    db: Database
    planted: list[tuple[str, str]]
    """The features A and B of each true implication "A = yes" -> "B = yes"."""


def simulate(
    db: Database,
    process: str = "redraw",
    *,
    features: int = 100,
    planted: int = 10,
    inherited: bool = True,
    borrowing: float = 0.0,
    wholesale: bool = False,
    seed: int = 0,
) -> World:
    """Synthetic features on a database's tree, each with the gaps of a real feature.

    A planted B has probability 0.97 where A holds and 0.3 elsewhere. If `inherited`,
    its exceptions run in families too. All other features are independent. Afterwards
    about the share `borrowing` of the cells are copied from neighbours: feature by
    feature, or with `wholesale` all of a language's at once.
    """
    if process not in PROCESSES:
        raise ValueError(
            f"There is no process {process!r}: choose from {list(PROCESSES)}."
        )
    if not 0 <= 2 * planted <= features:
        raise ValueError("Each planted implication needs two of the features.")
    rng, tree, evolve = np.random.default_rng(seed), genealogy(db), PROCESSES[process]
    shares, keeps = rng.uniform(0.2, 0.7, features), rng.uniform(0.6, 0.95, features)
    traits = np.array(
        [evolve(tree, *each, rng) for each in zip(shares, keeps, strict=True)]
    )
    for a in range(0, 2 * planted, 2):
        with_a, without_a = (
            evolve(tree, p, keeps[a + 1], rng)
            if inherited
            else rng.random(len(tree.home)) < p
            for p in [WITH_A, WITHOUT_A]
        )
        traits[a + 1] = np.where(traits[a], with_a, without_a)
    if borrowing:
        traits = borrow(traits, positions(db), borrowing, wholesale, rng)
    codes = np.where(_real_gaps(db, features, planted, rng), traits, -1)
    names = [f"F{number:03}" for number in range(features)]
    columns = [pd.Categorical.from_codes(row, pd.Index(["no", "yes"])) for row in codes]
    values = pd.DataFrame(dict(zip(names, columns, strict=True)), db.values.index)
    pairs = [(names[a], names[a + 1]) for a in range(0, 2 * planted, 2)]
    return World(replace(db, values=values, overlaps=()), pairs)


def borrow(
    traits: Bools,
    points: Floats,
    share: float,
    wholesale: bool,
    rng: np.random.Generator,
) -> Bools:
    """Copy from the ten nearest languages, related or not, in five rounds."""
    located = np.flatnonzero(np.isfinite(points).all(axis=1))
    nearest = KDTree(points[located]).query(points[located], min(11, len(located)))[1]
    neighbours, traits = located[np.reshape(nearest, (len(located), -1))], traits.copy()
    chance = 1 - (1 - share) ** (1 / 5)
    for _ in range(5):
        lender = rng.permuted(neighbours[:, 1:], axis=1)[:, 0]
        copied = rng.random((1 if wholesale else len(traits), len(located))) < chance
        traits[:, located] = np.where(copied, traits[:, lender], traits[:, located])
    return traits


def _real_gaps(
    db: Database, features: int, planted: int, rng: np.random.Generator
) -> Bools:
    """Which cells are known. A planted pair gets two features that can be searched."""
    known = db.values.notna().to_numpy().T
    together = known.astype(np.float32) @ known.T
    pairs = np.argwhere(together >= min(250, together.max()))
    others = rng.choice(np.unique(pairs), features - 2 * planted)
    return np.asarray(known[np.r_[rng.choice(pairs, planted).ravel(), others]])


def _descend(
    tree: Tree, start: Floats | Bools, change: Callable[[Floats, Ints], Floats]
) -> Floats:
    """The languages' states. `start` gives the families', and `change` a child's."""
    parent = np.r_[tree.parent, tree.home]
    depth = np.r_[tree.depth, tree.depth[tree.home] + 1]
    state = np.resize(start, len(parent)).astype(float)
    for level in range(2, depth.max() + 1):
        at = np.flatnonzero(depth == level)
        state[at] = change(state[parent[at]], at)
    return state[len(tree.parent) :]
