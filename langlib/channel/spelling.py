"""Accents for words that no list has, from a model of letters."""

from collections.abc import Sequence

import numpy as np

from langlib.channel.accents import variants
from langlib.channel.decoder import decode_lattices
from langlib.channel.lattice import Edge
from langlib.ngram import NgramModel

ORDER = 6
MAX_WORDS = 100_000
RIVAL = 0.05  # a letter this probable gives a candidate of its own


class Speller:
    """It learns from each word once, since unseen words are like the rare ones."""

    def __init__(self, words: Sequence[str], order: int = ORDER) -> None:
        self.model = NgramModel(order).fit(map(list, words[:MAX_WORDS]))
        self._variants = variants(c for c in self.model.vocabulary if len(c) == 1)

    def guess(self, words: Sequence[str]) -> list[dict[str, float]]:
        """P(word), for each word as typed, its best spelling and its near rivals."""
        lattices = (
            [
                Edge(i, i + 1, letter, 0.0)
                for i, typed in enumerate(word)
                for letter in self._variants.get(typed, [typed])
            ]
            for word in words
        )
        spellings = []
        for word, found in zip(
            words, decode_lattices(lattices, self.model, 4), strict=True
        ):
            best = "".join(found.best)
            rivals = (
                best[: edge.start] + edge.token + best[edge.end :]
                for edge, chance in found.posteriors()
                if chance > RIVAL
            )
            spellings.append(list(dict.fromkeys([word, best, *rivals])))
        chances = iter(self.probabilities([w for each in spellings for w in each]))
        return [{word: next(chances) for word in each} for each in spellings]

    def probabilities(self, words: Sequence[str]) -> list[float]:
        logs = (
            self.model.score(map(list, words)).sentence_log10 if words else np.empty(0)
        )
        return list((10 ** np.maximum(logs, -200)).tolist())
