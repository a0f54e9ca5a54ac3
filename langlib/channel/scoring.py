"""How far a decoded text is from the truth."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

Texts = Iterable[Sequence[str]]


def edit_distance(truth: Sequence[str], guess: Sequence[str]) -> int:
    """The fewest tokens to replace, drop or add, to turn one into the other."""
    tokens, places = np.array(list(guess), object), np.arange(len(guess) + 1)
    row = places  # the distance from the truth so far to each prefix of the guess
    for token in truth:
        row = np.minimum(row + 1, np.r_[row[0] + 1, row[:-1] + (tokens != token)])
        row = np.minimum.accumulate(row - places) + places  # adding costs 1 a token
    return int(row[-1])


def error_rate(truths: Texts, guesses: Texts) -> float:
    """Edits for each true token. Pass lists of words, or strings for characters."""
    pairs = _paired(truths, guesses)
    if not (size := sum(len(truth) for truth, _ in pairs)):
        raise ValueError("The true texts have no tokens.")
    return sum(edit_distance(*pair) for pair in pairs) / size


def overlap(truths: Texts, guesses: Texts) -> dict[str, float]:
    """For words, and for pairs of them: the share on both sides that have a match."""
    pairs, scores = _paired(truths, guesses), {}
    for name, n in [("words", 1), ("word pairs", 2)]:
        bags = [(_ngrams(a, n), _ngrams(b, n)) for a, b in pairs]
        shared = sum((a & b).total() for a, b in bags)
        scores[name] = 2 * shared / max(sum((a + b).total() for a, b in bags), 1)
    return scores


def _paired(truths: Texts, guesses: Texts) -> list[tuple[Sequence[str], Sequence[str]]]:
    truths, guesses = list(truths), list(guesses)
    if len(truths) != len(guesses):
        raise ValueError(f"There are {len(truths)} truths, but {len(guesses)} guesses.")
    return list(zip(truths, guesses, strict=True))


def _ngrams(tokens: Sequence[str], n: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1))
