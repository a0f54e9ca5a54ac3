"""A trained model in back-off form, which is also what an ARPA file holds.

P(w | h) = probability(h, w)          if the n-gram is listed
           backoff(h) P(w | h')       if not; backoff is 1 for an unlisted history
"""

from dataclasses import dataclass

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.ngram.counts import pack, walk
from langlib.ngram.index import MISSING, Index
from langlib.ngram.vocabulary import Vocabulary


@dataclass(frozen=True)
class Level:
    """The n-grams of one order."""

    index: Index
    probability: Floats  # for each n-gram
    backoff: Floats  # for each history, which is an n-gram of the level below


def refine(
    level: Level, probability: Floats, at: Ints, history: Ints, word: Ints
) -> tuple[Ints, Ints]:
    """Turn P(w | h') into P(w | h) at some places; return the listed ones, and rows."""
    row = level.index.find(pack(history, word))
    (listed,), (unlisted,) = (row != MISSING).nonzero(), (row == MISSING).nonzero()
    probability[at[unlisted]] *= level.backoff.take(history[unlisted])
    at, row = at[listed], row[listed]
    probability[at] = level.probability.take(row)
    return at, row


def predict_text(levels: list[Level], text: Ints, start: int) -> tuple[Floats, Ints]:
    """The probability of each token, and the length of the longest n-gram listed."""
    probability = levels[0].probability[text]
    matched = np.ones(len(text), np.int8)
    has_next = np.append(text[1:] != start, False)
    at: Ints = np.arange(len(text))
    row = text
    for n, level in enumerate(levels[1:], start=2):
        # An n-gram that was listed at one token is the history of the next token.
        (goes_on,) = has_next[at].nonzero()
        at, history = at[goes_on] + 1, row[goes_on]
        at, row = refine(level, probability, at, history, text[at])
        matched[at] = n
    return probability, matched


def predict_step(levels: list[Level], states: Ints, words: Ints) -> tuple[Floats, Ints]:
    """P(word | state) for each pair, and the state that follows.

    A state holds the rows of the last 1, 2, ... tokens, as far as they are listed.
    """
    probability = levels[0].probability[words]
    following = np.full((len(words), len(levels)), MISSING, np.int32)
    following[:, 0] = words
    for n, level in enumerate(levels[1:]):
        (at,) = (states[:, n] != MISSING).nonzero()
        at, row = refine(level, probability, at, states[at, n], words[at])
        following[at, n + 1] = row
    return probability, following[:, :-1]


def predict_next(levels: list[Level], before: Ints, vocabulary: Vocabulary) -> Floats:
    """The probability of every word of the vocabulary after the given ones."""
    words = np.arange(len(vocabulary))
    probability = levels[0].probability.copy()
    steps = walk((level.index for level in levels), before, vocabulary.start)
    for level, (_, rows) in zip(levels[1:], steps, strict=False):
        if len(rows) and rows[-1] != MISSING:
            refine(level, probability, words, np.full(len(words), rows[-1]), words)
    return probability
