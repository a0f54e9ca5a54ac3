"""Trees of languages: by descent, or by nearness on the globe."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.typology.database import Database

AREAS = (6, 25)  # the paper's: six clusters, each cut into twenty-five


class Tree(NamedTuple):
    """Groups are numbered from the root, which is 0, with parents before children."""

    parent: Ints
    """Of each group."""
    depth: Ints
    """Of each group: 1 for a family."""
    home: Ints
    """Of each language: the smallest group that it belongs to."""

    @classmethod
    def from_lineages(cls, lineages: Iterable[Sequence[Hashable]]) -> "Tree":
        """A language with no lineage is a family of its own."""
        parent, depth, home = [0], [0], []
        groups: dict[tuple[int, Hashable], int] = {}
        for lineage in lineages:
            node = 0
            for name in lineage or [object()]:
                if (node, name) not in groups:
                    groups[node, name] = len(parent)
                    parent.append(node)
                    depth.append(depth[node] + 1)
                node = groups[node, name]
            home.append(node)
        return cls(np.array(parent), np.array(depth), np.array(home))


def genealogy(db: Database) -> Tree:
    """The family tree, with every level that the database has."""
    if not db.languages["lineage"].map(len).any():
        raise ValueError(
            'This model needs a genealogy, and no language has a "family", "genus" or '
            '"lineage". Add such a column, or use model="flat".'
        )
    return Tree.from_lineages(db.languages["lineage"])


def geography(db: Database, areas: Sequence[int] = AREAS, seed: int = 0) -> Tree:
    """Clusters within clusters. A language with no position stands alone."""
    points = positions(db)
    located = np.flatnonzero(np.isfinite(points).all(axis=1))
    lineages: list[list[int]] = [[] for _ in points]
    groups = [located]
    for k in areas:
        smaller = []
        for group in groups:
            labels = cluster_on_sphere(points[group], k, seed)
            for language, label in zip(group, labels, strict=True):
                lineages[language].append(label)
            smaller += [group[labels == label] for label in np.unique(labels)]
        groups = smaller
    return Tree.from_lineages(lineages)


def positions(db: Database) -> Floats:
    """Points on the unit sphere, where 179° east is next to 179° west."""
    degrees = db.languages[["latitude", "longitude"]]
    if degrees.dropna().empty:
        raise ValueError(
            'This needs positions, and no language has both a "latitude" and a '
            '"longitude". Add those columns, in decimal degrees.'
        )
    north, east = np.radians(degrees.to_numpy()).T
    ring = np.cos(north)
    return np.column_stack([ring * np.cos(east), ring * np.sin(east), np.sin(north)])


def cluster_on_sphere(points: Floats, k: int, seed: int = 0) -> Ints:
    """k-means with great-circle distances: the tightest of several tries."""
    rng = np.random.default_rng(seed)
    places = np.unique(points, axis=0)  # sorted, so the order of rows does not matter
    tries = []
    for _ in range(10):
        centres = rng.choice(places, min(k, len(places)), replace=False)
        for _ in range(100):
            nearest = (places @ centres.T).argmax(axis=1)  # the largest cosine
            totals = np.eye(len(centres))[nearest].T @ places
            totals += 1e-9 * centres  # an empty cluster stays where it is
            old, centres = centres, totals / np.linalg.norm(totals, axis=1)[:, None]
            if np.abs(centres - old).max() < 1e-6:
                break
        tries.append(centres)
    best = max(tries, key=lambda centres: (places @ centres.T).max(axis=1).sum())
    return np.asarray((points @ best.T).argmax(axis=1))
