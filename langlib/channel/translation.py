"""Translation as a noisy channel: IBM Model 1, and a word-by-word decoder.

The story runs backwards. Someone thought of an English sentence. For each word of the
Slovak one, they picked an English word at random, or none, and translated it.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.channel.decoder import decode_lattices
from langlib.channel.lattice import Edge
from langlib.data import TABLES
from langlib.ngram import NgramModel
from langlib.ngram.corpus import token_list
from langlib.progress import progress

Pair = tuple[Sequence[str], Sequence[str]]
"""An English sentence and its translation, as lists of words."""

NULL = ""  # the English word that a foreign one comes from, when it comes from none
MAX_LINKS = 100_000_000
CHOICES = 8  # English words tried for each foreign one
SILENT = ("the", "a", "of", "to")  # English words that often have no translation
REWARD = 4.0  # for translating a word, or the prior would always prefer to say less


def em_step(t: Floats, link: Ints, token: Ints, english: Ints) -> tuple[Floats, Floats]:
    """Better probabilities t(f | e), and the expected counts that they came from.

    A link joins a foreign `token` to one word of its English sentence. `link` says
    which entry of `t` it uses, and `english` gives the e of each entry.
    """
    # E: share each foreign token among its links, in proportion to t.
    share = t[link] / np.bincount(token, t[link])[token]
    counts = np.bincount(link, share).astype(float)
    # M: treat the shares as counts, and take relative frequencies.
    return counts / np.bincount(english, counts)[english], counts


class Model1:
    """`table[f][e]` is t(f | e): the chance of a foreign word, given its source."""

    def __init__(self, rounds: int = 10) -> None:
        if rounds < 1:
            raise ValueError(f"rounds must be at least 1, not {rounds}.")
        self.rounds = rounds
        self.table: dict[str, dict[str, float]] = {}
        self.counts: dict[str, dict[str, float]] = {}

    def fit(self, pairs: Iterable[Pair]) -> Self:
        """Learn from (English, foreign) pairs, each side a list of words."""
        sides = [([NULL, *token_list(e)], token_list(f)) for e, f in pairs]
        if not 0 < sum(len(e) * len(f) for e, f in sides) <= MAX_LINKS:
            raise ValueError(
                f"The sentences must give 1 to {MAX_LINKS:,} pairs of words."
            )
        words = sorted({word for pair in sides for side in pair for word in side})
        number = {word: i for i, word in enumerate(words)}
        keys, sizes = [], []
        for e, f in sides:
            rows, columns = (np.array([number[w] for w in s], np.int64) for s in [f, e])
            keys.append(np.add.outer(len(words) * rows, columns).ravel())
            sizes += [len(e)] * len(f)
        entries, link = np.unique(np.concatenate(keys), return_inverse=True)
        foreign, english = np.divmod(entries, len(words))
        token, t = np.arange(len(sizes)).repeat(sizes), np.ones(len(entries))
        for _ in progress(range(self.rounds), "Aligning", "round"):
            t, counts = em_step(t, link, token, english)
        return self._keep(words, foreign, english, t, counts)

    @classmethod
    def slovak(cls) -> Self:
        """The table that ships, learnt from the translations of free software."""
        with np.load(TABLES / "english-slovak.npz") as table:
            words = table["words"].tobytes().decode().split("\n")
            columns = (table[name] for name in ["foreign", "english", "t", "counts"])
            return cls()._keep(words, *columns)

    def alignment(self, english: Sequence[str], foreign: Sequence[str]) -> Floats:
        """P(the source of each foreign word), by row. Column 0 is no word at all."""
        sources = [NULL, *token_list(english)]
        rows = [self.table.get(f, {}) for f in token_list(foreign)]
        t = np.array([[row.get(e, 1e-12) for e in sources] for row in rows])
        t = t.reshape(len(rows), len(sources))
        return np.asarray(t / t.sum(axis=1, keepdims=True))

    def lattice(self, foreign: Sequence[str]) -> list[Edge]:
        """Each word gets two places: one for a silent English word, and its own."""
        edges = []
        for i, f in enumerate(token_list(foreign)):
            edges += [Edge(2 * i, 2 * i + 1, e, 0.0) for e in (NULL, *SILENT)]
            counts = self.counts.get(f, {})
            for e in sorted(counts, key=counts.__getitem__)[-CHOICES:]:
                log_t = math.log(self.table[f][e]) + REWARD * bool(e)
                edges.append(Edge(2 * i + 1, 2 * i + 2, e, log_t))
            if not counts:  # probably a name
                edges.append(Edge(2 * i + 1, 2 * i + 2, f, 0.0))
        return edges

    def translate(
        self, sentences: Iterable[Sequence[str]], prior: NgramModel
    ) -> list[list[str]]:
        """English for each foreign sentence, in the same order of words."""
        lattices = map(self.lattice, sentences)
        return [found.best for found in decode_lattices(lattices, prior, beam=16)]

    def _keep(
        self, words: list[str], foreign: Ints, english: Ints, t: Floats, counts: Floats
    ) -> Self:
        self.table, self.counts = defaultdict(dict), defaultdict(dict)
        columns = (column[t > 0].tolist() for column in [foreign, english, t, counts])
        for f, e, p, count in zip(*columns, strict=True):
            self.table[words[f]][words[e]], self.counts[words[f]][words[e]] = p, count
        self.table, self.counts = dict(self.table), dict(self.counts)
        return self
