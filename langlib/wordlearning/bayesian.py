"""A learner that weighs the readings of an utterance, where Siskind's rules them out.

Each word has a count for each expression that it may mean, and

    P(expression | word) = (count + NOVELTY P0(expression)) / (total + NOVELTY)

where P0 makes expressions up at random. A reading gives each word an expression, so
that they compose into one of the meanings. Bayes' rule shares each utterance among its
readings and the chance that it is noise, and the shares are added to the counts.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice, permutations
from operator import itemgetter

from langlib.wordlearning.assignments import Menu, cheapest
from langlib.wordlearning.composition import Budget, TooHard, cuts, derivations, occurs
from langlib.wordlearning.expressions import Expression, subtrees, symbols, write
from langlib.wordlearning.learner import Lexicon, Meanings, checked

NOVELTY = 0.3
SHAPE = 0.3  # P0's price for each symbol, beyond the symbol's own frequency
EMPTY = 0.05  # P0(⊥)
LARGEST = 7  # symbols in a word's meaning
KEPT = 12  # expressions remembered for each word
NEGLIGIBLE = 0.01  # of the weight found so far
MAX_GUESSES, MAX_STEPS = 200, 3000  # for one utterance

Reading = list[tuple[str, Expression]]


class BayesianLearner:
    """`noise` is the prior share of utterances that lack their true meaning.

    A reading may give up to `novel` words a meaning that they have never had.
    """

    def __init__(self, noise: float = 0.1, novel: int = 2) -> None:
        if not (0 < noise < 1 and 1 <= novel <= 4):
            raise ValueError("noise must be between 0 and 1, and novel from 1 to 4.")
        self.noise, self.novel = noise, novel
        self.counts: dict[str, dict[Expression, float]] = defaultdict(dict)
        self.totals: dict[str, float] = defaultdict(float)
        self._symbols: Counter[str] = Counter()
        self._size = 0

    def observe(self, words: Iterable[str], meanings: Meanings) -> None:
        """One step of online EM."""
        said, trees = checked(words, meanings)
        # Weights are relative to the chance of seeing the meanings at random. Any one
        # may be meant, and the words could be put together in about (n - 1)! ways.
        odds = self.noise / (1 - self.noise)
        of_noise = odds * len(trees) * math.factorial(len(said) - 1)
        readings = self._readings(said, trees, of_noise)
        total = of_noise + sum(weight for _, weight in readings)
        for reading, weight in readings:
            for word, expression in reading:
                counts = self.counts[word]
                counts[expression] = counts.get(expression, 0) + weight / total
                self.totals[word] += weight / total
        for word in said:
            ranked = sorted(self.counts[word].items(), key=itemgetter(1), reverse=True)
            self.counts[word] = {t: count for t, count in ranked[:KEPT] if count > 1e-9}

    def lexicon(self) -> Lexicon:
        """Each word's main sense, once it is clear, and others that have recurred."""
        learnt = {
            word: sorted(
                write(expression)
                for expression, count in counts.items()
                if count > max(0.6, self.totals[word] / 2)
                or count > max(2.5, self.totals[word] / 10)
            )
            for word, counts in self.counts.items()
        }
        return {word: senses for word, senses in learnt.items() if senses}

    def _readings(
        self, words: list[str], meanings: list[Expression], floor: float
    ) -> list[tuple[Reading, float]]:
        """Try the best old meanings first, and stop when the rest cannot matter."""
        parts = list(map(subtrees, meanings))
        self._symbols.update(tree[0] for each in parts for tree in each)
        self._size += sum(map(len, parts))
        options = {word: self._options(word) for word in words}
        menus: list[Menu[Expression]] = [
            [
                [o for o in options[w] if o[1] is None or occurs(o[1], each)]
                for w in words
            ]
            for each in parts
        ]
        found, total, budget = [], floor, Budget(MAX_STEPS)
        with suppress(TooHard):  # go on with those that we have
            for cost, number, guess in islice(cheapest(menus), MAX_GUESSES):
                if -cost < math.log(NEGLIGIBLE * total):
                    break
                if guess.count(None) <= self.novel:
                    for reading, price in _complete(
                        words, guess, meanings[number], budget
                    ):
                        # Copies are part of the meaning too.
                        copied = self._rarity(meanings[number]) - sum(
                            self._rarity(t) for _, t in reading
                        )
                        found.append(
                            (reading, price * math.exp(min(copied - cost, 600)))
                        )
                        total += found[-1][1]
        return found

    def _options(self, word: str) -> list[tuple[float, Expression]]:
        """Each with -log of P(expression | word) over the frequency of its symbols.

        None is a new expression. P0 uses those same frequencies, so there they cancel.
        """
        total = self.totals[word] + NOVELTY
        options = [(-math.log(NOVELTY / total * SHAPE), None)]
        for expression, count in self.counts[word].items():
            cost = -math.log(count / total) - self._rarity(expression)
            options.append((cost, expression))
        return sorted(options, key=itemgetter(0))

    def _rarity(self, expression: Expression) -> float:
        """-log of the chance of seeing its symbols at random."""
        return sum(math.log(self._size / self._symbols[s]) for s in symbols(expression))


def _complete(
    words: list[str], guess: Sequence[Expression], meaning: Expression, budget: Budget
) -> Iterator[tuple[Reading, float]]:
    """Each way to give the words marked None what the others leave, with its price."""
    pairs = list(zip(words, guess, strict=True))
    old, blank = (
        [p for p in pairs if p[1] is not None],
        [w for w, t in pairs if t is None],
    )
    spare = Counter(symbols(meaning))
    spare.subtract(symbol for _, expression in old for symbol in symbols(expression))
    if min(spare.values(), default=0) < 0:
        return
    invent = cache(partial(cuts, budget=budget, allowed=+spare, size=LARGEST))
    for new in derivations([[t] for _, t in old], meaning, budget, len(blank), invent):
        price = math.prod(
            (SHAPE ** len(symbols(t)) if t else EMPTY) / SHAPE for t in new
        )
        for order in dict.fromkeys(permutations(new)):
            yield old + list(zip(blank, order, strict=True)), price
