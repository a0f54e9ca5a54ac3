"""Three learners from psychology, which link words to symbols and build no trees."""

import random
from collections import defaultdict
from collections.abc import Iterable

from langlib.wordlearning.expressions import symbols
from langlib.wordlearning.learner import Lexicon, Meanings, checked

Links = dict[str, dict[str, float]]


def scene(words: Iterable[str], meanings: Meanings) -> tuple[list[str], list[str]]:
    """The different words, and every symbol in any of the meanings."""
    said, trees = checked(words, meanings)
    return list(dict.fromkeys(said)), sorted({s for t in trees for s in symbols(t)})


class Fazly:
    """Shares each symbol among the words, in proportion to P(symbol | word)."""

    def __init__(
        self, smoothing: float = 1e-5, symbols: int = 8500, threshold: float = 0.7
    ) -> None:
        self.smoothing, self.symbols, self.threshold = smoothing, symbols, threshold
        self.links: Links = defaultdict(dict)
        self._totals: dict[str, float] = defaultdict(float)

    def probability(self, symbol: str, word: str) -> float:
        link = self.links[word].get(symbol, 0) + self.smoothing
        return link / (self._totals[word] + self.symbols * self.smoothing)

    def observe(self, words: Iterable[str], meanings: Meanings) -> None:
        said, seen = scene(words, meanings)
        before = {
            symbol: [self.probability(symbol, w) for w in said] for symbol in seen
        }
        for symbol, chances in before.items():
            total = sum(chances)
            for word, chance in zip(said, chances, strict=True):
                self.links[word][symbol] = (
                    self.links[word].get(symbol, 0) + chance / total
                )
                self._totals[word] += chance / total

    def lexicon(self) -> Lexicon:
        best = {w: _strongest(links) for w, links in self.links.items() if links}
        return {
            w: [s] for w, s in best.items() if self.probability(s, w) > self.threshold
        }


class ProposeButVerify:
    """Keeps one guess for each word, and guesses afresh when it fails or is forgotten.

    A guess is recalled with probability `recall`, or `confirmed_recall` once it has
    been seen again. Only such confirmed guesses count as learnt.
    """

    def __init__(
        self, recall: float = 1.0, confirmed_recall: float = 1.0, seed: int = 0
    ) -> None:
        self.recall, self.confirmed_recall = recall, confirmed_recall
        self.guesses: dict[str, tuple[str, bool]] = {}
        self._rng = random.Random(seed)

    def observe(self, words: Iterable[str], meanings: Meanings) -> None:
        said, seen = scene(words, meanings)
        for word in said if seen else ():
            guess, is_confirmed = self.guesses.get(word, ("", False))
            chance = self.confirmed_recall if is_confirmed else self.recall
            if guess in seen and self._rng.random() < chance:
                self.guesses[word] = guess, True
            else:
                self.guesses[word] = self._rng.choice(seen), False

    def lexicon(self) -> Lexicon:
        return {word: [guess] for word, (guess, sure) in self.guesses.items() if sure}


class Pursuit:
    """Tests only its strongest link for a word, but remembers the others."""

    def __init__(
        self,
        rate: float = 0.02,
        smoothing: float = 0.001,
        threshold: float = 0.7,
        seed: int = 0,
    ) -> None:
        self.rate, self.smoothing, self.threshold = rate, smoothing, threshold
        self.links: Links = defaultdict(dict)
        self._claims: Links = defaultdict(dict)  # the same links, by symbol
        self._rng = random.Random(seed)

    def observe(self, words: Iterable[str], meanings: Meanings) -> None:
        said, seen = scene(words, meanings)
        for word in said if seen else ():
            if not self.links[word]:  # take what other words have least claim to
                self._rng.shuffle(seen)
                free = min(seen, key=lambda s: max(self._claims[s].values(), default=0))
                self._move(word, free, towards=1)
            elif (best := _strongest(self.links[word])) in seen:
                self._move(word, best, towards=1)
            else:
                self._move(word, best, towards=0)
                self._move(word, self._rng.choice(seen), towards=1)

    def lexicon(self) -> Lexicon:
        learnt = {}
        for word, links in self.links.items():
            total = sum(links.values()) + self.smoothing * len(self._claims)
            if (
                links[best := _strongest(links)] + self.smoothing
                > self.threshold * total
            ):
                learnt[word] = [best]
        return learnt

    def _move(self, word: str, symbol: str, towards: int) -> None:
        old = self.links[word].get(symbol, 0)
        new = old + self.rate * (towards - old)
        self.links[word][symbol] = self._claims[symbol][word] = new


def _strongest(links: dict[str, float]) -> str:
    return max(links, key=links.__getitem__)
