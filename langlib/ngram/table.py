"""What a smoother is shown: the n-grams of one order, as columns of numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from langlib.arrays import Bools, Floats, Ints
from langlib.ngram.counts import Counts, pack, unpack


@dataclass(frozen=True)
class Table:
    """The n-grams of one order seen in training. Arrays have a row for each."""

    order: int
    """The n of these n-grams."""
    history: Ints
    """A number for the history h, below `history_count`."""
    word: Ints
    """A number for the word w."""
    count: Ints
    """c(h, w), at least 1."""
    is_longest: Bools
    """True at the model's top order, and for an n-gram that begins with `<s>`."""
    continuations: Ints
    """How many different words were seen just before the n-gram; 0 if `is_longest`."""
    suffix: Ints
    """Where the n-gram without its first word is, one order below."""
    history_count: int
    """The length of an array with one item for each history."""
    vocabulary_size: int
    """V: how many words can be predicted, with `</s>` and `<unk>`."""

    def sum_by_history(self, values: Floats | Ints | Bools) -> Floats:
        """For each history h, the sum of the values of its rows (h, w)."""
        sums = np.zeros(self.history_count)
        np.add.at(sums, self.history, np.asarray(values, np.float64))
        return sums


def tables(counts: Counts, top: int) -> Iterator[Table]:
    """The tables of a model of order `top`, from unigrams up, one at a time."""
    vocabulary, indexes = counts.vocabulary, counts.indexes
    history, word = unpack(indexes[0].keys)
    suffix = word  # below the unigrams is the uniform distribution over words
    opens_sentence: Bools = word == vocabulary.start
    for n, count in enumerate(counts.counts[:top], start=1):
        continuations = np.zeros(len(count), np.int32)
        if n < top:
            next_history, next_word = unpack(indexes[n].keys)
            shorter_history = suffix[next_history] if n > 1 else 0
            next_suffix = indexes[n - 1].find(pack(shorter_history, next_word))
            np.add.at(continuations, next_suffix, np.int32(1))
        seen = count > 0 if n == 1 else slice(None)  # only a word can be listed unseen
        yield Table(
            order=n,
            history=history[seen],
            word=word[seen],
            count=count[seen].astype(np.int64),  # so that a smoother can square it
            is_longest=(opens_sentence | (n == top))[seen],
            continuations=continuations[seen],
            suffix=suffix[seen],
            history_count=len(indexes[n - 2]) if n > 1 else 1,
            vocabulary_size=len(vocabulary) - 1,
        )
        if n < top:
            history, word, suffix = next_history, next_word, next_suffix
            opens_sentence = opens_sentence[history]
