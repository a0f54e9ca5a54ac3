"""Count true and false discoveries in a simulated world, beside Fisher's test."""

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from langlib.arrays import Floats, Ints
from langlib.typology.candidates import count_kinds, find_candidates
from langlib.typology.search import find_implications
from langlib.typology.simulation import World
from langlib.typology.verdict import (
    FALSE_DISCOVERY_RATE,
    MIN_STRENGTH,
    benjamini_hochberg,
)


def tally(world: World) -> pd.DataFrame:
    """What the coevolution model and Fisher's test find, each at a 5% rate.

    `claimed` and `false` count pairs of features. `found` counts planted implications,
    and `reversed` their converses. "Fisher, strong" adds coevolution's least strength.
    """
    results = find_implications(world.db, "coevolution")
    candidates = find_candidates(world.db)
    sides = {"antecedent": candidates.antecedent, "consequent": candidates.consequent}
    counts = count_kinds(*(candidates.cells[side] for side in sides.values()))
    fisher = pd.DataFrame({k: np.take(candidates.names, v) for k, v in sides.items()})
    p, strength = fisher_test(counts)
    p_if_strong = np.where(strength >= MIN_STRENGTH, p, 1)

    def passed(p: Floats) -> pd.DataFrame:
        q = benjamini_hochberg(p, candidates.searched)
        return fisher.loc[q <= FALSE_DISCOVERY_RATE]

    claims = {
        "coevolution": results.loc[results["supported"]],
        "Fisher": passed(p),
        "Fisher, strong": passed(p_if_strong),
    }
    planted = [(f"{a} = yes", f"{b} = yes") for a, b in world.planted]
    rows = {}
    for method, table in claims.items():
        claimed = set(zip(table["antecedent"], table["consequent"], strict=True))
        pairs = {frozenset(side.partition(" = ")[0] for side in c) for c in claimed}
        rows[method] = {
            "claimed": len(pairs),
            "false": len(pairs - set(map(frozenset, world.planted))),
            "found": len(claimed.intersection(planted)),
            "reversed": len(claimed.intersection((b, a) for a, b in planted)),
        }
    return pd.DataFrame(rows).T


def fisher_test(counts: Ints) -> tuple[Floats, Floats]:
    """The one-sided p-value and the strength, as if the languages were independent."""
    table = counts[:, :2, :2].astype(float)
    total, a, b = table.sum(axis=(1, 2)), table[:, 1].sum(axis=1), table[..., 1].sum(1)
    expected = np.maximum(a * (total - b) / total, 1e-9)
    return hypergeom.sf(table[:, 1, 1] - 1, total, a, b), 1 - table[:, 1, 0] / expected
