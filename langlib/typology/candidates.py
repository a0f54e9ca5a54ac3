"""The implications that are worth scoring: the paper's three filters."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from langlib.arrays import Bools, Floats, Ints
from langlib.progress import progress
from langlib.typology.database import UNKNOWN, YES, Database, Properties, conjunction
from langlib.typology.tautologies import overlap_matrix

MAX_CANDIDATES = 1_000_000

Counts = NDArray[np.float32]  # exact below 16 million, and quick to multiply


class Candidates(NamedTuple):
    """Implications, as pairs of positions among some properties."""

    names: list[str]
    cells: Ints
    antecedent: Ints
    consequent: Ints
    is_tautology: Bools
    searched: int
    """How many were looked at before their counts decided which to keep."""


def count_kinds(a: Ints, b: Ints) -> Ints:
    """The 3 x 3 table of no, yes and unknown, for each pair of rows."""
    kinds = 3 * a + b
    counts = [(kinds == kind).sum(axis=1, dtype=np.int32) for kind in range(9)]
    return np.stack(counts, axis=1).reshape(-1, 3, 3)


def count_pairs(yes: Counts, known: Counts) -> tuple[Counts, Counts, Counts]:
    """For every A and B, the languages with: both known; both true; A true, B known."""
    return known @ known.T, yes @ yes.T, yes @ known.T


def find_candidates(
    db: Database,
    min_known: int = 250,
    min_support: int = 15,
    conditions: int = 1,
    tautologies: bool = False,
) -> Candidates:
    """Keep A -> B if both are widely known, often true together, and most A have B."""
    if conditions not in (1, 2):
        raise ValueError(f"conditions must be 1 or 2, not {conditions!r}.")
    if not (min_known >= 1 and min_support >= 1):
        raise ValueError("min_known and min_support must be at least 1.")
    properties = db.binarize(min_support)
    names, features, cells = properties
    overlap = overlap_matrix(db, features)
    allowed = np.not_equal.outer(features, features) if tautologies else ~overlap
    both_known, support, with_a = count_pairs(*_indicators(cells))
    searched = allowed & (both_known >= min_known)
    common = searched & (support >= min_support)
    if not common.any():
        raise ValueError(_what_to_lower(db, min_known, min_support))
    if conditions == 1:
        a, b = np.nonzero(common & (2 * support >= with_a))
        _check_count(len(a))
        found = Candidates(names, cells, a, b, overlap[a, b], int(searched.sum()))
    else:
        exceptions = 1 - support / np.maximum(with_a, 1)
        triples = _triples(cells, common, exceptions, min_known, min_support)
        found = _join(properties, np.concatenate(list(triples)), overlap, searched)
    if not len(found.antecedent):
        raise ValueError(
            "No implication passes the filters: the consequent must hold in at least "
            "half of the languages with the antecedent"
            + ", and each condition must halve the exceptions" * (conditions == 2)
            + f". Lower min_known ({min_known}) or min_support ({min_support})."
        )
    return found


def _triples(
    cells: Ints, common: Bools, exceptions: Floats, min_known: int, min_support: int
) -> Iterator[Ints]:
    """Rows of (first condition, second, consequent), where neither one is idle."""
    count = 0
    for first in progress(range(len(cells)), "Pairing conditions", "property"):
        others = np.flatnonzero(common[first])
        _, known = _indicators(cells[others][:, cells[first] != UNKNOWN])
        _, support, with_a = count_pairs(
            *_indicators(cells[others][:, cells[first] == YES])
        )
        among = np.ix_(others, others)
        alone = np.minimum(exceptions[first, others], exceptions[among])
        second, consequent = np.nonzero(
            common[among]
            & (others > first)[:, None]
            & (known @ known.T >= min_known)
            & (support >= min_support)
            & (alone > 0)
            & (2 * (with_a - support) <= alone * with_a)
        )
        _check_count(count := count + len(second))
        yield np.c_[np.full(len(second), first), others[second], others[consequent]]


def _join(
    properties: Properties, triples: Ints, overlap: Bools, searched: Bools
) -> Candidates:
    """Make each pair of conditions one more property."""
    names, _, cells = properties
    pairs, position = np.unique(triples[:, :2], axis=0, return_inverse=True)
    both = [conjunction(cells[pair]) for pair in pairs]
    first, second, consequent = triples.T
    links = searched.astype(np.float32)
    return Candidates(
        names + [f"{names[i]} & {names[j]}" for i, j in pairs],
        np.array([*cells, *both]),
        len(names) + position.ravel(),
        consequent,
        overlap[first, consequent]
        | overlap[second, consequent]
        | overlap[first, second],
        int((links @ links * links).sum(dtype=float)) // 2,
    )


def _indicators(cells: Ints) -> tuple[Counts, Counts]:
    return (cells == YES).astype(np.float32), (cells != UNKNOWN).astype(np.float32)


def _check_count(count: int) -> None:
    if count > MAX_CANDIDATES:
        raise ValueError(
            f"More than {MAX_CANDIDATES:,} implications pass the filters. Raise "
            "min_known or min_support, or search fewer features with db.select()."
        )


def _what_to_lower(db: Database, min_known: int, min_support: int) -> str:
    features = list(db.values.columns)
    if len(features) < 2:
        return "An implication needs two features, and there is only one."
    known = db.values.notna().to_numpy(np.float32)
    separate = ~overlap_matrix(db, features)
    if not separate.any():
        return "These features all describe one fact. Pass tautologies=True to go on."
    most = int((known.T @ known)[separate].max())
    if most == 0:
        return "No pair passes the filters: no language is known for two features."
    advice = f"Lower min_support ({min_support}): no two values share that many."
    if most < min_known:
        advice = (
            f"Lower min_known ({min_known}) to {most} or less, and perhaps "
            f"min_support ({min_support})."
        )
    return (
        "No pair passes the filters. Two features are known together in at most "
        f"{most:,} languages. {advice}"
    )
