"""Implications that hold by definition, as "SOV implies OV" does.

Counts cannot tell these from real universals that have no exceptions, so we go by what
the features mean: two features overlap if one describes part of the other.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from langlib.arrays import Bools
from langlib.typology.database import Database

# Each group of WALS chapters or Grambank questions shares a fact. Model-labelled, from
# the names of the features and of their values.
WALS_GROUPS = (
    "1 3, 2 3, 4 5, 14 15 16, 23 25, 24 25, 28 49 50 51 98, 49 50 51 99, "
    "29 40 100 102 103 104, 100 101 102 103 104, 30 31 32, 33 34, 37 38, 48 85, 51 85, "
    "77 78, 81 82, 81 83 84, 81 144, 82 144, 83 144, 83 95 96 97, 81 95 96 97, "
    "84 95 96 97, 85 95, 90 96, 87 97, 92 116, 112 143 144, 113 114, 132 133 134 135"
)
GRAMBANK_GROUPS = (
    "20 22, 20 23, 21 22, 21 23, 22 23, 30 51, 70 408 409 410, 71 408 409 410, 74 75, "
    "130 131 132 133, 327 328, 107 298 299"
)


def catalogue_overlaps(
    groups: str, codes: Mapping[str, str]
) -> tuple[frozenset[str], ...]:
    """Overlaps by name, given each feature's code, such as "81A" or "GB130"."""
    features: dict[int, set[str]] = defaultdict(set)
    for feature, code in codes.items():
        features[int(re.sub(r"\D", "", code) or -1)].add(feature)
    alone = [[number] for number in features if number >= 0]  # 90A, 90B and so on
    together = [list(map(int, group.split())) for group in groups.split(",")]
    found = (
        frozenset().union(*(features[number] for number in group))
        for group in alone + together
    )
    return tuple(group for group in found if len(group) > 1)


def overlap_matrix(db: Database, features: list[str]) -> Bools:
    """For each two entries of `features`, whether they describe the same fact."""
    position = {feature: i for i, feature in enumerate(db.values.columns)}
    overlap = np.eye(len(position), dtype=bool)
    for group in [*db.overlaps, *_word_order_groups(db)]:
        members = [position[feature] for feature in group if feature in position]
        overlap[np.ix_(members, members)] = True
    chosen = [position[feature] for feature in features]
    return overlap[np.ix_(chosen, chosen)]


def _word_order_groups(db: Database) -> list[frozenset[str]]:
    """Features whose names or values, such as SOV and VO, order the same two words."""
    groups: dict[tuple[str, str], set[str]] = defaultdict(set)
    for feature, column in db.values.items():
        for label in map(str.upper, [str(feature), *column.cat.categories]):
            if "V" in label and len(set(label) & set("SOVX")) == len(label):
                for two in combinations(sorted(label), 2):
                    groups[two].add(str(feature))
    return [frozenset(group) for group in groups.values()]
