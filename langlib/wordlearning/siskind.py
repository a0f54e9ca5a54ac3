"""Siskind's learner: the six rules, with senses that come and go to survive noise."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from langlib.wordlearning.assignments import Guess, plausible
from langlib.wordlearning.composition import Budget
from langlib.wordlearning.explanation import Explanation, Table, sense_table
from langlib.wordlearning.expressions import NOTHING, parse, write
from langlib.wordlearning.learner import Lexicon, Meanings, checked
from langlib.wordlearning.rules import (
    EVERYTHING,
    Inconsistent,
    Inference,
    Inventory,
    Meaning,
    Sense,
)

MAX_TRIALS = 30  # assignments that the rules are run on, for one utterance
NEW = (1e12, None)  # a cost that no amount of confidence makes up for


class SiskindLearner:
    """Learns word meanings from utterances that come with several possible meanings.

    A sense is frozen, and safe from pruning, at confidence `freeze`, or `freeze_empty`
    if it means ⊥. In choosing senses, the confidence of a ⊥ counts only from then on,
    and only by `empty_weight`. A word keeps at most `spare` unfrozen senses, and
    `prune_every` also discards them all at that interval. With `split=False` a word has
    one sense. `rules` says which are on.
    """

    def __init__(
        self,
        *,
        freeze: int = 3,
        freeze_empty: int = 10,
        spare: int = 3,
        prune_every: int | None = None,
        empty_weight: float = 0.1,
        split: bool = True,
        rules: Collection[int] = (1, 2, 3, 4, 5, 6),
    ) -> None:
        if (
            min(freeze, freeze_empty, spare, 1 if prune_every is None else prune_every)
            < 1
        ):
            raise ValueError(
                "freeze, freeze_empty, spare and prune_every must be at least 1."
            )
        if not 0 <= empty_weight <= 1:
            raise ValueError(f"empty_weight must be from 0 to 1, not {empty_weight}.")
        if not set(rules) <= set(range(1, 7)):
            raise ValueError(f"The rules are numbered 1 to 6, not {rules!r}.")
        self.freeze, self.freeze_empty, self.spare = freeze, freeze_empty, spare
        self.prune_every, self.split, self.rules = prune_every, split, frozenset(rules)
        self.empty_weight = empty_weight
        self.senses: dict[str, list[Sense]] = {}
        self.inventory, self.heard = Inventory(), 0
        self._recent: set[str] = set()

    def observe(self, words: Iterable[str], meanings: Meanings) -> Explanation:
        """Learn from one utterance. The result says which rule did what, and why."""
        said, trees = checked(words, meanings)
        seen = list(map(self.inventory.meaning, trees))
        for word in said:
            if not self.senses.get(word):
                self.senses[word] = [Sense(word)]
        explanation = self._interpret(said, seen)
        self.heard += 1
        if self.prune_every:
            self._recent.update(said)
            if self.heard % self.prune_every == 0:
                while self._recent:
                    self._prune(self._recent.pop(), keep=0)
        return explanation

    def lexicon(self) -> Lexicon:
        """The senses that have converged, and are frozen or have no rival."""
        learnt = {
            word: sorted(
                write(*sense.expressions or ())
                for sense in senses
                if sense.has_converged and (len(senses) == 1 or self._is_frozen(sense))
            )
            for word, senses in self.senses.items()
        }
        return {word: senses for word, senses in learnt.items() if senses}

    def table(self, words: Iterable[str] | None = None) -> Table:
        """What it believes about each sense of these words, or of all."""
        chosen = self.senses if words is None else words
        chosen = [chosen] if isinstance(chosen, str) else chosen
        senses = [s for word in chosen for s in self.senses.get(word) or [Sense(word)]]
        return sense_table(senses, self.inventory)

    def assume(
        self,
        word: str,
        necessary: Iterable[str] = (),
        possible: Iterable[str] | None = None,
    ) -> None:
        """Start a word from some partial knowledge, in place of any that it has."""

        def bits(names: Iterable[str]) -> int:
            if isinstance(names, str):
                raise TypeError(f"Expected a list of symbols, like [{names!r}].")
            return sum({self.inventory[parse(name)[0]] for name in names})

        sense = Sense(
            word, bits(necessary), EVERYTHING if possible is None else bits(possible)
        )
        if sense.necessary & ~sense.possible:
            raise ValueError("Every necessary symbol must also be possible.")
        self.senses[word] = [sense]

    def _interpret(self, words: list[str], meanings: list[Meaning]) -> Explanation:
        """Try assignments on scratch copies, and commit the first consistent one."""
        budget = Budget()
        for guess in islice(self._assignments(words, meanings), MAX_TRIALS):
            chosen = [s or Sense(w) for s, w in zip(guess, words, strict=True)]
            scratch = {sense: sense.copy() for sense in chosen}
            inference = Inference(
                [scratch[s] for s in chosen], meanings, self.inventory
            )
            with suppress(Inconsistent):
                inference.run(self.rules, budget)
                self._commit(scratch, inference.is_understood)
                new = [
                    word for word, sense in zip(words, guess, strict=True) if not sense
                ]
                return Explanation(inference.steps, new, self.inventory)
        return Explanation(None, [], self.inventory)

    def _assignments(
        self, words: list[str], meanings: list[Meaning]
    ) -> Iterator[Guess]:
        """Fewest new senses first, and then the largest total confidence."""
        senses = [self.senses[word] for word in words]
        if all(len(each) == 1 for each in senses):
            yield tuple(each[0] for each in senses)
        if self.split:
            options = [[*((-self._trust(s), s) for s in each), NEW] for each in senses]
            yield from plausible(options, meanings)

    def _trust(self, sense: Sense) -> float:
        """⊥ fits anywhere, so a false one with an early lead would win for good."""
        if sense.possible:
            return sense.confidence
        return self.empty_weight * sense.confidence * self._is_frozen(sense)

    def _commit(self, scratch: dict[Sense, Sense], is_understood: bool) -> None:
        for sense, copy in scratch.items():
            sense.necessary, sense.possible = copy.necessary, copy.possible
            sense.expressions = copy.expressions
            sense.confidence += is_understood
            others = [s for s in self.senses[sense.word] if s is not sense]
            for other in others:
                if sense.has_converged and other.expressions == sense.expressions:
                    sense.confidence += other.confidence  # two roads to one meaning
                    others.remove(other)
                    break
            self.senses[sense.word] = [sense, *others]  # the latest used comes first
            if len(others) >= self.spare:
                self._prune(sense.word, self.spare)

    def _prune(self, word: str, keep: int) -> None:
        """Of the unfrozen senses, keep the most confident, and then the latest used."""
        weak = [sense for sense in self.senses[word] if not self._is_frozen(sense)]
        for sense in sorted(weak, key=lambda sense: -sense.confidence)[keep:]:
            self.senses[word].remove(sense)

    def _is_frozen(self, sense: Sense) -> bool:
        is_empty = sense.expressions == frozenset([NOTHING])
        return sense.confidence >= (self.freeze_empty if is_empty else self.freeze)
