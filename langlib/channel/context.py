"""The prior for restoring accents: how the neighbours change the odds on a word.

    P(w | u, v)  is taken to be  P(w) x word lift x ending lift

A lift is P(x | history) / P(x) under an n-gram model. The lift of a word bigram knows
set phrases. That of a trigram of endings knows agreement, even between rare words.
"""

import math
import re
from collections.abc import Collection, Sequence

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.channel.accents import strip_accents
from langlib.channel.priors import NgramPrior
from langlib.ngram import NgramModel

FOREIGN = "<foreign>"  # the token of any word that is read as English
SWITCH = math.log(0.003)  # the price of changing language
WEIGHTS = (0.5, 0.5)  # the two lifts see some of the same evidence, so neither gets 1

_LAST_VOWEL = re.compile("[aeiouy]+[^aeiouy]*$")


def ending(word: str, common: Collection[str]) -> str:
    """A common word stands for itself, and any other is cut at its last vowel."""
    if word in common or not word.isalpha():
        return word
    tail = _LAST_VOWEL.search(strip_accents(word))
    return f"-{word[tail.start() if tail else -1 :]}"


class Context:
    """A state holds the last word, the last two endings, and the language."""

    def __init__(
        self, words: NgramModel, endings: NgramModel, weights: Sequence[float] = WEIGHTS
    ) -> None:
        self.models, self.weights = [NgramPrior(words), NgramPrior(endings)], weights
        self.common = set(endings.vocabulary)
        self.start: Ints = np.concatenate([*(m.start for m in self.models), [-1]])

    def encode(self, tokens: Sequence[str]) -> Ints:
        words, endings = self.models
        language = [token == FOREIGN if token != "</s>" else -1 for token in tokens]
        tails = [ending(token, self.common) for token in tokens]
        return np.column_stack([words.encode(tokens), endings.encode(tails), language])

    def advance(self, states: Ints, codes: Ints) -> tuple[Floats, Ints]:
        before, language = states[:, -1], codes[:, -1]
        total = SWITCH * (before + language == 1)  # -1 is the edge of the sentence
        following, first = [], 0
        for model, weight, code in zip(
            self.models, self.weights, codes.T, strict=False
        ):
            width = len(model.start)
            log_p, state = model.advance(states[:, first : first + width], code)
            lift = log_p - np.log(model.levels[0].probability[code])
            total += weight * lift * (language != 1)
            following.append(state)
            first += width
        return total, np.column_stack([*following, language])
