"""What the decoder asks of a language model: to read many tokens at a time."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.ngram import NgramModel
from langlib.ngram.backoff import predict_step
from langlib.ngram.index import MISSING


class Prior(Protocol):
    """A state is a row of numbers, holding all that the model remembers of the past."""

    start: Ints

    def encode(self, tokens: Sequence[str]) -> Ints:
        """A code for each token. One of them will be `</s>`."""

    def advance(self, states: Ints, codes: Ints) -> tuple[Floats, Ints]:
        """log P(token | state) for each pair, and the state that follows."""


class NgramPrior:
    """An n-gram model as a prior. `unknown_words` share the probability of `<unk>`."""

    def __init__(self, model: NgramModel, unknown_words: int = 1) -> None:
        self.vocabulary, self.levels = model.backoff_form()
        self.unknown_words = unknown_words
        self.start: Ints = np.full(len(self.levels) - 1, MISSING, np.int32)
        self.start[:1] = self.vocabulary.start

    def encode(self, tokens: Sequence[str]) -> Ints:
        return self.vocabulary.ids(tokens)

    def advance(self, states: Ints, codes: Ints) -> tuple[Floats, Ints]:
        probability, following = predict_step(self.levels, states, codes)
        probability[codes == self.vocabulary.unknown] /= self.unknown_words
        with np.errstate(divide="ignore"):
            return np.log(probability), following
