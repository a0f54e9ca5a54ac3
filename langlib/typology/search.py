"""Search a database for implications, with any of the four models."""

from collections.abc import Callable

from scipy.special import expit

from langlib.arrays import Ints
from langlib.typology import flat, hierarchy
from langlib.typology.batches import Columns, in_batches
from langlib.typology.candidates import Candidates, count_kinds, find_candidates
from langlib.typology.database import NO, YES, Database
from langlib.typology.results import Results
from langlib.typology.tree import Tree, genealogy, geography
from langlib.typology.verdict import judge

MODELS = ("coevolution", "flat", "genealogical", "areal")
SURE = 0.95  # the posterior probability at which the paper's models say "supported"


def find_implications(
    db: Database,
    model: str | None = None,
    min_known: int = 250,
    min_support: int = 15,
    *,
    conditions: int = 1,
    tautologies: bool = False,
    noise: float = flat.NOISE,
    seed: int = 0,
) -> Results:
    """A DataFrame of implications, best first.

    `model` is "coevolution" (the default, if there is a genealogy), "flat" (otherwise),
    "genealogical" or "areal". A pair is scored if both features are known in
    `min_known` languages, both values hold in `min_support`, and the consequent holds
    in half of those with the antecedent. `conditions=2` searches for "A & B -> C".
    `noise` is the mean error rate in the paper's models; `seed` starts the clustering.
    """
    score = scorer(db, model, noise, seed)
    candidates = find_candidates(db, min_known, min_support, conditions, tautologies)
    table = tabulate(candidates, score)
    table = table if tautologies else table.drop(columns="tautology")
    return Results(
        table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    )


Scorer = Callable[[Candidates, Ints], Columns]
"""From the candidates and their 3 x 3 counts to a score, a verdict and any details."""


def scorer(db: Database, model: str | None, noise: float, seed: int) -> Scorer:
    if not isinstance(db, Database):
        raise TypeError(
            f"Expected a Database, as read_table returns, not {type(db).__name__}."
        )
    flat.recording(noise)  # refuses a bad rate before any work is done
    if model is None:
        model = "coevolution" if any(db.languages["lineage"]) else "flat"
    if model not in MODELS:
        raise ValueError(f"There is no model {model!r}: choose from {MODELS}.")
    if model == "flat":
        return lambda _, counts: _flat(counts, noise)
    tree = geography(db, seed=seed) if model == "areal" else genealogy(db)
    if model == "coevolution":
        return lambda candidates, _: judge(tree, candidates)
    return lambda candidates, _: _hierarchical(tree, candidates, noise)


def tabulate(candidates: Candidates, score: Scorer) -> Results:
    names, cells, a, b, is_tautology, _ = candidates
    counts = in_batches(
        lambda batch: {"counts": count_kinds(cells[a[batch]], cells[b[batch]])},
        len(a),
        2_000_000 // cells.shape[1],
    )["counts"]
    columns = {
        "antecedent": [names[i] for i in a],
        "consequent": [names[i] for i in b],
        **score(candidates, counts),
        "known": counts[:, :2, :2].sum(axis=(1, 2)),
        "examples": counts[:, YES, YES],
        "counterexamples": counts[:, YES, NO],
        "tautology": is_tautology,
    }
    return Results(columns)


def _flat(counts: Ints, noise: float) -> Columns:
    def job(batch: Ints) -> Columns:
        score = flat.log_odds(counts[batch], noise)
        return {
            "score": score,
            "supported": expit(score) > SURE,
            "probability": expit(score),
        }

    return in_batches(job, len(counts), 1000)


def _hierarchical(tree: Tree, candidates: Candidates, noise: float) -> Columns:
    _, cells, a, b, *_ = candidates

    def job(batch: Ints) -> Columns:
        root = hierarchy.fit(tree, cells[a[batch]], cells[b[batch]], noise)
        return {"score": root["score"], "supported": root["probability"] > SURE} | root

    return in_batches(job, len(a), min(200, 50_000 // len(tree.home)))
