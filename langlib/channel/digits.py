"""Recognise spoken words from a small set, with a hidden Markov model for each."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from langlib.arrays import Floats
from langlib.channel.lattice import Edge
from langlib.hmm import GaussianHMM
from langlib.progress import progress


def with_slopes(recording: Floats) -> Floats:
    """Each frame and its rate of change, since a state cannot see other frames."""
    padded = np.pad(recording, [(1, 1), (0, 0)], mode="edge")
    return np.hstack([recording, (padded[2:] - padded[:-2]) / 2])


class WordRecognizer:
    """A recording has a row of features, such as MFCCs, for each moment."""

    def __init__(self, states: int = 5, rounds: int = 5) -> None:
        if states < 1 or rounds < 0:
            raise ValueError("states must be at least 1, and rounds at least 0.")
        self.states, self.rounds = states, rounds
        self.models: dict[str, GaussianHMM] = {}

    def fit(self, recordings: Sequence[Floats], words: Sequence[object]) -> Self:
        """Train a left-to-right model on the recordings of each word."""
        labelled = list(zip(_features(recordings), map(str, words), strict=True))
        self.models = {}
        for word in progress(sorted(set(map(str, words))), "Training", "word"):
            examples = [frames for frames, label in labelled if label == word]
            model = GaussianHMM.left_to_right(examples, self.states)
            for _ in range(self.rounds):
                model = model.em_step(examples)
            self.models[word] = model
        return self

    def log_likelihoods(self, recordings: Sequence[Floats]) -> Floats:
        """log P(recording | word), with a column for each word of `models`."""
        if not self.models:
            raise ValueError("The recognizer has no words yet: call fit first.")
        features = _features(recordings)
        return np.column_stack(
            [m.log_likelihoods(features) for m in self.models.values()]
        )

    def recognize(self, recordings: Sequence[Floats]) -> list[str]:
        """The likeliest word for each recording, with no prior."""
        words = list(self.models)
        return [words[i] for i in self.log_likelihoods(recordings).argmax(axis=1)]

    def lattice(self, log_likelihoods: Floats) -> list[Edge]:
        """The lattice of words spoken one after another, from their rows of scores."""
        return [
            Edge(i, i + 1, word, log_p)
            for i, row in enumerate(log_likelihoods.tolist())
            for word, log_p in zip(self.models, row, strict=True)
        ]


def _features(recordings: Sequence[Floats]) -> list[Floats]:
    arrays = [np.asarray(recording, float) for recording in recordings]
    if not arrays or not all(
        a.ndim == 2 and a.size and np.isfinite(a).all() for a in arrays
    ):
        raise ValueError(
            "Expected a list of recordings, each a table of finite numbers."
        )
    return list(map(with_slopes, arrays))
