"""The typology experiments that are too long for a page. Each stores its result."""

import argparse
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from langlib.arrays import Ints
from langlib.data.stored import store_result
from langlib.progress import progress
from langlib.typology import find_implications, flat, hierarchy, wals
from langlib.typology.batches import Columns, in_batches
from langlib.typology.candidates import count_kinds, find_candidates
from langlib.typology.database import UNKNOWN
from langlib.typology.discoveries import tally
from langlib.typology.evaluation import (
    agreement,
    hide_cells,
    published,
    ranks,
    restoration,
)
from langlib.typology.pruning import grow
from langlib.typology.search import MODELS
from langlib.typology.simulation import PROCESSES, simulate
from langlib.typology.tree import Tree, genealogy, geography

Rows = Iterator[dict[str, Any]]

SEEDS = range(100, 110)


def simulations() -> Rows:
    """synthetic features on the WALS tree, 10 worlds of 100 features for each row"""
    db = wals()
    settings: list[dict[str, Any]] = [
        {"process": process, "inherited": inherited, "borrowing": 0, "wholesale": False}
        for process in PROCESSES
        for inherited in [True, False]
    ]
    settings += [
        settings[0] | {"borrowing": share, "wholesale": wholesale}
        for wholesale in [False, True]
        for share in [0.05, 0.1, 0.2, 0.4]
    ]
    for setting in progress(settings, "Simulating", "setting"):
        worlds = [simulate(db, **setting, seed=seed) for seed in SEEDS]
        planted = sum(len(world.planted) for world in worlds)
        totals = pd.concat(map(tally, worlds)).groupby(level=0, sort=False).sum()
        for method, row in totals.to_dict("index").items():
            yield setting | {"method": method, "planted": planted} | row  # type: ignore[misc]


def restoring() -> Rows:
    """WALS 2013, in 10 folds that each hide a tenth of the cells"""
    db, tables = wals(), []
    for seed in progress(SEEDS, "Restoring", "fold"):
        visible = hide_cells(db, seed=seed)
        rankings: dict[str, pd.DataFrame] = {
            model: find_implications(visible, model) for model in MODELS
        }
        rankings["random"] = rankings["flat"].sample(frac=1, random_state=seed)
        for model, ranking in rankings.items():
            tables.append(restoration(db, visible, ranking).assign(model=model))
    folds = pd.concat(tables).groupby(["model", "k"], sort=False)
    table = folds.mean().assign(error=folds["accuracy"].sem()).round(4).reset_index()
    yield from table.to_dict("records")  # type: ignore[misc]


def agreements() -> Rows:
    """WALS 2013, for every candidate"""
    rankings = {model: find_implications(wals(), model) for model in MODELS[1:]}
    for first, second in combinations(rankings, 2):
        tau = agreement(rankings[first], rankings[second])
        yield {"models": f"{first} and {second}", "tau": round(tau, 4)}


def readings() -> Rows:
    """WALS 2013, with LingHier read in four ways"""
    db = wals()
    names, cells, first, second, *_ = find_candidates(db)
    tree, a, b = genealogy(db), cells[first], cells[second]
    pairs = {"antecedent": np.take(names, first), "consequent": np.take(names, second)}
    for languages in ["either known", "both known"]:
        if languages == "both known":
            a[b == UNKNOWN], b[a == UNKNOWN] = UNKNOWN, UNKNOWN
        fits = in_batches(lambda i: hierarchy.fit(tree, a[i], b[i]), len(a), 20)
        for column, meaning in [("score", "P(m = 1)"), ("root", "mean root z")]:
            ranking = pd.DataFrame(pairs | fits).sort_values(column, ascending=False)
            inside = int((ranks(ranking, published()) <= 100).sum())
            yield {
                "languages": languages,
                "ranked by": meaning,
                "in our top 100": inside,
            }


def errors() -> Rows:
    """WALS 2013, for every candidate (flat) or a random 100"""
    db = wals()
    _, cells, first, second, *_ = find_candidates(db)
    counts = count_kinds(cells[first], cells[second])
    gaps = {"flat": flat.log_odds(counts) - flat.log_odds(counts, points=61)}
    chosen = np.random.default_rng(SEEDS[0]).choice(len(first), 100, replace=False)
    a, b = cells[first[chosen]], cells[second[chosen]]
    for model, tree in [("genealogical", genealogy(db)), ("areal", geography(db))]:
        gaps[model] = hierarchy.fit(tree, a, b)["score"] - _dense(tree, a, b)["score"]
    for model, gap in gaps.items():
        sizes = np.quantile(np.abs(gap), [0.5, 0.9, 1]).round(5)
        yield {"model": model} | dict(
            zip(["median", "90%", "largest"], sizes, strict=True)
        )


def _dense(tree: Tree, a: Ints, b: Ints) -> Columns:
    """A plain grid: over all of pi2 and sigma, and six deviations each way for pi1."""
    grid = hierarchy.make_grid(81, int(tree.depth.max()))

    def one(pair: Ints) -> Columns:
        forest, counts = grow(tree, a[pair], b[pair]), count_kinds(a[pair], b[pair])
        peak = hierarchy.find_peak(forest, grid, counts, flat.NOISE)
        pi1 = peak.mean[0, 0] + np.linalg.norm(peak.axes[0, 0]) * np.arange(-6, 7, 1.5)
        axes = np.meshgrid(pi1, np.arange(-8, 8, 0.125), np.arange(-0.7, 4, 0.2))
        logs = np.stack(axes, axis=-1).reshape(1, -1, 3)
        parts = np.array_split(logs, 500, axis=1)
        joint = [hierarchy.log_joint(forest, grid, part, flat.NOISE) for part in parts]
        posterior = softmax(np.concatenate(joint, axis=2), axis=(1, 2))
        return hierarchy.summarize(tree, grid, logs, posterior)

    return in_batches(one, len(a), 1)


def main() -> None:
    functions = [simulations, restoring, agreements, readings, errors]
    experiments = {each.__name__: each for each in functions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=experiments)
    name = parser.parse_args().experiment
    rows = list(experiments[name]())
    command = f"python -m benchmarks.typology_results {name}"
    data = str(experiments[name].__doc__)
    store_result(f"typology-{name}", rows, data=data, command=command)
    print(pd.DataFrame(rows).to_string())


if __name__ == "__main__":
    main()
