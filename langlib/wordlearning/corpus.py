"""A synthetic language, and an endless stream of things said in it."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from langlib.wordlearning.composition import build
from langlib.wordlearning.expressions import NOTHING, Expression, arity, write
from langlib.wordlearning.learner import MAX_MEANINGS, Lexicon

EMPTY, VERB_LIKE = 0.05, 0.475  # shares of the senses; the rest are one symbol
CLUSTER, SIMILARITY = 5, 0.75
MEAN_LENGTH, MAX_LENGTH = 5.5, 30
MAX_SENSES = 1_000_000
BATCH = 2048


class Utterance(NamedTuple):
    words: list[str]
    meanings: list[Expression]


@dataclass(frozen=True)
class Corpus:
    """Iterate over it for utterances. The same seed gives the same language and stream.

    `uncertainty` is the number of meanings that come with each utterance, `noise` the
    share of utterances that lack their true one, and `homonymy` the senses a word has.
    """

    words: int = 1000
    uncertainty: int = 10
    noise: float = 0.0
    symbols: int = 250
    homonymy: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        for name, low, high in [
            ("words", 10, MAX_SENSES),
            ("uncertainty", 1, MAX_MEANINGS),
            ("noise", 0, 1),
            ("symbols", 10, MAX_SENSES),
            ("homonymy", 1, min(10, MAX_SENSES / max(self.words, 1))),
        ]:
            if not low <= getattr(self, name) <= high:
                raise ValueError(f"{name} must be from {low:,} to {high:,}.")

    @cached_property
    def senses(self) -> list[tuple[str, Expression]]:
        """Each word and meaning, commonest first. Frequency falls as 1 / rank."""
        rng, count = random.Random(self.seed), round(self.words * self.homonymy)
        owners = [
            *range(self.words),
            *rng.choices(range(self.words), k=count - self.words),
        ]
        rng.shuffle(owners)
        kinds = [(i + 0.5) / count for i in range(count)]
        rng.shuffle(kinds)
        senses: dict[tuple[str, Expression], None] = {}
        for owner, kind in zip(owners, kinds, strict=True):
            while (sense := (_spell(owner), self._invent(kind, rng))) in senses:
                kind = 1.0 if kind < EMPTY else rng.uniform(EMPTY, 1)
            senses[sense] = None
        return list(senses)

    def lexicon(self) -> Lexicon:
        """The truth, in the form of a learner's `lexicon()`."""
        truth: Lexicon = {}
        for word, meaning in self.senses:
            truth.setdefault(word, []).append(write(meaning))
        return {word: sorted(meanings) for word, meanings in truth.items()}

    def __iter__(self) -> Iterator[Utterance]:
        return (utterance for utterance, _ in self.with_answers())

    def with_answers(self) -> Iterator[tuple[Utterance, list[int]]]:
        """Each utterance, and the ranks of the senses that it showed: none if noisy."""
        rng, sentences = random.Random(self.seed), self._sentences()
        parts = [(meaning, arity(meaning)) for _, meaning in self.senses]
        stand_ins = [_zipf(parts, holes, rng) for holes in range(4)]

        def vary(centre: list[tuple[Expression, int]]) -> Expression:
            changed = [rng.random() > SIMILARITY for _ in centre]
            changed[rng.randrange(len(centre))] |= not any(changed)
            pairs = zip(centre, changed, strict=True)
            return build([next(stand_ins[p[1]]) if swap else p for p, swap in pairs])

        while True:
            said, is_noisy, meanings = next(sentences), rng.random() < self.noise, []
            for i in range(self.uncertainty):
                if i % CLUSTER == 0:
                    ranks = next(sentences) if i or is_noisy else said
                    centre = [parts[rank] for rank in ranks if parts[rank][0]]
                meanings.append(vary(centre) if i % CLUSTER else build(centre))
            words = [self.senses[rank][0] for rank in said]
            rng.shuffle(words)
            rng.shuffle(meanings)
            yield Utterance(words, meanings), [] if is_noisy else said

    def _sentences(self) -> Iterator[list[int]]:
        """Draw senses by frequency, and keep the draws that fill every variable."""
        rng = np.random.default_rng(self.seed)
        # A sense adds one tree to the stack, and takes one off for each variable.
        gain = np.array([bool(m) - arity(m) for _, m in self.senses])
        cumulative = np.cumsum(1 / np.arange(1, len(gain) + 1))
        ready: dict[int, list[list[int]]] = {}
        while True:
            length = min(
                2 + rng.negative_binomial(4, 4 / (2 + MEAN_LENGTH)), MAX_LENGTH
            )
            for _ in range(
                100
            ):  # some small languages have no sentence of some lengths
                if ready.get(length):
                    yield ready[length].pop()
                    break
                draws = cumulative.searchsorted(
                    rng.random((BATCH, length)) * cumulative[-1]
                )
                whole = draws[gain[draws].sum(axis=1) == 1]
                # Just one turn of the cycle keeps the stack from running dry.
                heights = gain[whole].cumsum(axis=1)
                turn = length - heights[:, ::-1].argmin(axis=1)
                order = (np.arange(length) + turn[:, None]) % length
                ready[length] = np.take_along_axis(whole, order, axis=1).tolist()

    def _invent(self, kind: float, rng: random.Random) -> Expression:
        def tree(depth: int, variables: dict[int, int]) -> Expression:
            if depth == 0 or (depth == 1 and rng.random() < 0.7):
                if rng.random() < 0.75:
                    return variables.setdefault(rng.randrange(3), len(variables))
                return (symbol(),)
            return (
                symbol(),
                *(tree(depth - 1, variables) for _ in range(rng.randint(1, 3))),
            )

        def symbol() -> str:
            return f"S{rng.randrange(self.symbols)}"

        if not EMPTY <= kind < EMPTY + VERB_LIKE:
            return NOTHING if kind < EMPTY else (symbol(),)
        while not arity(meaning := tree(2, {})):
            pass
        return meaning


def _zipf(
    parts: list[tuple[Expression, int]], holes: int, rng: random.Random
) -> Iterator[tuple[Expression, int]]:
    """Senses with this many variables, as often as they are said."""
    ranks = [i for i, (meaning, n) in enumerate(parts) if meaning and n == holes]
    cumulative = list(accumulate(1 / (rank + 1) for rank in ranks))
    while True:
        yield from (parts[i] for i in rng.choices(ranks, cum_weights=cumulative, k=256))


def _spell(number: int) -> str:
    """A nonsense word of its own for each number."""
    syllables = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
    rest, first = divmod(number, 70)
    last = _spell(rest // 70 - 1) if rest >= 70 else ""
    return syllables[first * 17 % 70] + syllables[(rest + first * 23) % 70] + last
