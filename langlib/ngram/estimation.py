"""From counts and a smoother to probabilities."""

import numpy as np

from langlib.arrays import Floats
from langlib.ngram.backoff import Level
from langlib.ngram.counts import Counts
from langlib.ngram.index import chunks
from langlib.ngram.smoothing import Smoother
from langlib.ngram.table import Table, tables
from langlib.progress import progress


def interpolate(
    table: Table, smoother: Smoother, below: Floats
) -> tuple[Floats, Floats]:
    """P(w | h) for each row, and the share that each history passes down."""
    kept, reserved = run_smoother(smoother, table)
    total = table.sum_by_history(kept) + reserved
    no_evidence = total == 0  # such a history passes everything down
    total += no_evidence
    backoff = (reserved + no_evidence) / total

    probability = np.empty(len(kept))
    for rows in chunks(len(kept)):  # a slice at a time, to save memory
        h, suffix = table.history[rows], table.suffix[rows]
        probability[rows] = kept[rows] / total[h] + backoff[h] * below[suffix]
    return probability, backoff


def estimate(counts: Counts, order: int, smoother: Smoother) -> list[Level]:
    """Smooth each order in turn, leaning on the one below."""
    vocabulary = counts.vocabulary
    uniform = np.full(len(vocabulary), 1 / (len(vocabulary) - 1))
    uniform[vocabulary.start] = 0
    levels = [Level(counts.indexes[0], uniform, np.ones(1))]
    for table in progress(tables(counts, order), "Smoothing", "order", total=order):
        probability, backoff = interpolate(table, smoother, levels[-1].probability)
        if table.order == 1:  # every word is listed, whether it was seen or not
            seen, probability = probability, backoff * levels.pop().probability
            probability[table.word] = seen
        levels.append(Level(counts.indexes[table.order - 1], probability, backoff))
    return levels


def run_smoother(smoother: Smoother, table: Table) -> tuple[Floats, Floats]:
    """Run a smoother, which may be a student's, and explain what is wrong with it."""
    weights = smoother(table)
    if not isinstance(weights, tuple) or len(weights) != 2:
        raise TypeError("A smoother must return a pair: (kept, reserved).")
    kept, reserved = (np.asarray(weight, np.float64) for weight in weights)
    if kept.shape != table.count.shape:
        raise ValueError("kept needs a number for each n-gram, as table.count has.")
    if reserved.shape not in [(), (table.history_count,)]:
        raise ValueError(
            "reserved must be one number, or one for each history: "
            "see table.sum_by_history."
        )
    for name, weight in [("kept", kept), ("reserved", reserved)]:
        if weight.size and not 0 <= weight.min() <= weight.max() < np.inf:
            raise ValueError(
                f"At order {table.order}, {name} is negative or not finite."
            )
    return kept, reserved
