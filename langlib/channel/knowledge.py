"""All that a restorer knows about a language: counts, never running text."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from langlib.arrays import Ints
from langlib.channel.context import ending
from langlib.channel.lexicon import Inflections
from langlib.ngram import NgramModel
from langlib.ngram.vocabulary import END, START

COMMON_WORDS = 600


class Windows(NamedTuple):
    """How often each run of n tokens occurred, as `NgramModel.fit_windows` takes it."""

    tokens: Sequence[str]
    rows: Ints
    times: Ints

    @classmethod
    def of_text(cls, sentences: Iterable[Sequence[str]], n: int) -> "Windows":
        counts: Counter[tuple[str, ...]] = Counter()
        for sentence in sentences:
            padded = [*[START] * (n - 1), *sentence, END]
            counts.update(zip(*(padded[i:] for i in range(n)), strict=False))
        tokens = sorted({token for window in counts for token in window})
        number = {token: i for i, token in enumerate(tokens)}
        windows = sorted(counts)
        rows = np.array([[number[t] for t in window] for window in windows], np.int32)
        return cls(tokens, rows, np.array([counts[w] for w in windows], np.int32))

    def plus(self, other: "Windows", weight: int) -> "Windows":
        number = {
            t: i for i, t in enumerate(dict.fromkeys([*self.tokens, *other.tokens]))
        }
        renumbered = np.array([number[token] for token in other.tokens], np.int32)
        rows = np.concatenate([self.rows, renumbered[other.rows]])
        return Windows(list(number), rows, np.r_[self.times, weight * other.times])

    def model(self) -> NgramModel:
        return NgramModel(self.rows.shape[1], "witten-bell").fit_windows(*self)


class Knowledge(NamedTuple):
    frequency: Mapping[str, float]
    """P(word), commonest first."""
    inflections: Inflections
    words: Windows
    endings: Windows

    @classmethod
    def learn(
        cls, sentences: Sequence[Sequence[str]], common: Collection[str] | None = None
    ) -> "Knowledge":
        counts = Counter(word for s in sentences for word in s if word.isalpha())
        if not counts:
            raise ValueError("There are no words to learn from.")
        total = counts.total()
        frequency = {word: count / total for word, count in counts.most_common()}
        common = set(list(frequency)[:COMMON_WORDS]) if common is None else common
        tail = {word: ending(word, common) for word in counts}
        endings = ([tail.get(word, word) for word in s] for s in sentences)
        windows = Windows.of_text(sentences, 2), Windows.of_text(endings, 3)
        return cls(frequency, Inflections(), *windows)

    def plus(self, other: "Knowledge", share: float, weight: int) -> "Knowledge":
        """A mixture: the other's words get this share, and its pairs this weight."""
        mixed = {word: (1 - share) * p for word, p in self.frequency.items()}
        for word, p in other.frequency.items():
            mixed[word] = mixed.get(word, 0) + share * p
        return Knowledge(
            dict(sorted(mixed.items(), key=lambda item: -item[1])),
            self.inflections,
            self.words.plus(other.words, weight),
            self.endings.plus(other.endings, weight),
        )
