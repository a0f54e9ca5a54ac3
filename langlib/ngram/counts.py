"""Count the n-grams of a text, in a table for each order.

An n-gram is a history and a word. Its history is a row of the table one order below,
so an n-gram of any length is just two numbers, which pack into one key.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from langlib.arrays import Ints, Keys
from langlib.ngram.index import MISSING, DirectIndex, Index, tally
from langlib.ngram.vocabulary import Vocabulary
from langlib.progress import progress

MAX_ORDER = 100
MAX_TOKENS = 2**30  # keeps counts and row numbers within 32 bits

PAIR = np.dtype([("word", "<i4"), ("history", "<i4")])


def pack(history: Ints | int, word: Ints) -> Keys:
    pairs = np.empty(len(word), PAIR)
    pairs["history"], pairs["word"] = history, word
    return pairs.view("<u8")


def unpack(keys: Keys) -> tuple[Ints, Ints]:
    pairs = keys.view(PAIR)
    return pairs["history"], pairs["word"]


def extend(rows: Ints, text: Ints, start: int) -> Keys:
    """Keys one order up: the n-gram that ends at a token is the history of the next."""
    keys = np.empty(len(text), np.uint64)
    history, word = unpack(keys)
    history[:1], history[1:], word[:] = MISSING, rows[:-1], text
    history[(text == start).nonzero()] = MISSING  # nothing comes before <s>
    return keys


def walk(
    indexes: Iterable[Index], text: Ints, start: int
) -> Iterator[tuple[Ints, Ints]]:
    """For orders 1, 2, ...: the rows of each token's history and of its n-gram."""
    keys = pack(0, text)
    for index in indexes:
        rows = index.find(keys)
        yield unpack(keys)[0], rows
        keys = extend(rows, text, start)


@dataclass(frozen=True)
class Counts:
    """An encoded text, in blocks, and its n-grams. `counts[0]` is for unigrams."""

    vocabulary: Vocabulary
    text: list[Ints]
    indexes: list[Index]
    counts: list[Ints]


def count_ngrams(vocabulary: Vocabulary, text: list[Ints], order: int) -> Counts:
    """Count the n-grams of each order by extending those of the order below."""
    indexes: list[Index] = [DirectIndex(len(vocabulary))]
    counts = [_count_words(vocabulary, text)]
    rows = _copy(text)  # for each token, the number of the n-gram that ends there
    for n in progress(range(2, order + 1), "Counting", "order"):
        pairs = map(extend, rows, text, repeat(vocabulary.start))
        index, count = tally(map(_within_sentence, pairs), sum(map(len, text)))
        indexes.append(index)
        counts.append(count)
        if n < order:
            for row, block in zip(rows, text, strict=True):
                row[:] = index.find(extend(row, block, vocabulary.start))
    return Counts(vocabulary, text, indexes, counts)


def add_up_windows(vocabulary: Vocabulary, windows: Ints, times: Ints) -> Counts:
    """The counts of a text, from how often each window of n tokens occurs in it."""
    indexes: list[Index] = [DirectIndex(len(vocabulary))]
    counts = [np.bincount(windows[:, -1], times, len(vocabulary)).astype(np.int64)]
    rows = windows.T  # for each column, the number of the n-gram that ends there
    for n in range(2, windows.shape[1] + 1):
        keys = list(map(pack, rows[:-1], windows.T[n - 1 :]))
        index, _ = tally([_within_sentence(keys[-1])], len(windows))
        rows = np.array(list(map(index.find, keys)))
        counted = rows[-1] != MISSING
        indexes.append(index)
        counts.append(np.bincount(rows[-1, counted], times[counted]).astype(np.int64))
    return Counts(vocabulary, [], indexes, counts)


def _copy(blocks: list[Ints]) -> list[Ints]:
    """Copies in one allocation, so that it is freed whole."""
    return np.split(
        np.concatenate(blocks), np.cumsum([len(b) for b in blocks[:-1]], dtype=np.intp)
    )


def _count_words(vocabulary: Vocabulary, text: list[Ints]) -> Ints:
    count = np.zeros(len(vocabulary), np.int32)
    for block in text:
        np.add.at(count, block, np.int32(1))
    count[vocabulary.start] = 0  # <s> is given, never predicted
    return count


def _within_sentence(keys: Keys) -> Keys:
    history, _ = unpack(keys)
    return keys.compress(history != MISSING)
