"""Siskind's six rules, applied to one utterance with one sense for each word.

A set of symbols is an integer with a bit for each, so & is intersection, | is union,
and a & ~b is what a has and b lacks.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from langlib.wordlearning.composition import (
    Budget,
    TooHard,
    derivations,
    occurs,
    reconstruct,
)
from langlib.wordlearning.expressions import Expression, subtrees

EVERYTHING = -1  # all bits set


@dataclass(eq=False, slots=True)
class Sense:
    word: str
    necessary: int = 0
    possible: int = EVERYTHING
    expressions: frozenset[Expression] | None = None
    """None stands for all of them."""
    confidence: int = 0

    def copy(self) -> "Sense":
        return Sense(self.word, self.necessary, self.possible, self.expressions)

    @property
    def has_converged(self) -> bool:
        return self.expressions is not None and len(self.expressions) == 1


class Meaning(NamedTuple):
    tree: Expression
    parts: list[Expression]
    symbols: int
    repeated: int
    """The symbols that occur more than once."""


class Inventory(dict[str, int]):
    """Gives each symbol its bit."""

    def __init__(self) -> None:
        self._names: list[str] = []

    def __missing__(self, symbol: str) -> int:
        self[symbol] = bit = 1 << len(self)
        self._names.append(symbol)
        return bit

    def meaning(self, tree: Expression) -> Meaning:
        seen, repeated, parts = 0, 0, subtrees(tree)
        for part in parts:
            bit = self[part[0]]
            repeated |= seen & bit
            seen |= bit
        return Meaning(tree, parts, seen, repeated)

    def names(self, bits: int) -> list[str]:
        found = []
        while bits > 0:
            found.append(self._names[last := bits.bit_length() - 1])
            bits ^= 1 << last
        return sorted(found)


class Step(NamedTuple):
    """Something that a rule changed."""

    rule: int
    word: str
    what: object


class Inconsistent(Exception):
    """These senses cannot have made any of these meanings."""


class Inference:
    """Applies the rules to its senses, in place, until they change nothing more."""

    def __init__(
        self, words: list[Sense], meanings: list[Meaning], inventory: Inventory
    ) -> None:
        self.words, self.meanings, self.inventory = words, meanings, inventory
        self.senses = list(dict.fromkeys(words))  # a word may be said twice
        self.steps: list[Step] = []
        self.is_understood = False

    def run(self, rules: Collection[int], budget: Budget) -> None:
        stage_one = [self.rule_1, self.rule_2, self.rule_3, self.rule_4]
        before = -1
        while before < len(self.steps):
            before = len(self.steps)
            for number, rule in enumerate(stage_one, start=1):
                if number in rules:
                    rule()
            if not self.meanings or any(s.necessary & ~s.possible for s in self.senses):
                raise Inconsistent
            if all(sense.expressions is not None for sense in self.senses):
                break  # their symbols had converged already
        try:
            if 5 in rules:
                self.rule_5(budget)
            if 6 in rules:
                self.rule_6(budget)
        except TooHard:
            self.steps.append(Step(0, "", None))  # to rule out nothing is always safe

    def rule_1(self) -> None:
        """Partial knowledge: drop the meanings that the words could not have."""
        necessary = union(sense.necessary for sense in self.senses)
        possible = union(sense.possible for sense in self.senses)
        kept = []
        for m in self.meanings:
            lacks, extra = necessary & ~m.symbols, m.symbols & ~possible
            if lacks or extra:
                self.steps.append(Step(1, "", (m.tree, lacks, extra)))
            else:
                kept.append(m)
        self.meanings = kept

    def rule_2(self) -> None:
        """Cross-situational inference: a word's symbols are there whenever it is."""
        present = union(m.symbols for m in self.meanings)
        for sense in self.senses:
            if sense.possible & ~present:
                self.steps.append(Step(2, sense.word, (sense.possible, present)))
                sense.possible &= present

    def rule_3(self) -> None:
        """Covering: a symbol that no other word could give must come from this one."""
        certain = ~union(~m.symbols for m in self.meanings)
        for sense in self.senses:
            others = union(s.possible for s in self.senses if s is not sense)
            if gained := certain & ~others & ~sense.necessary:
                self.steps.append(Step(3, sense.word, gained))
                sense.necessary |= gained

    def rule_4(self) -> None:
        """Exclusivity: a symbol that occurs once comes from just one word."""
        once = ~union(m.repeated for m in self.meanings)
        for sense in self.senses:
            taken = union(s.necessary for s in self.senses if s is not sense)
            if lost := sense.possible & taken & once:
                self.steps.append(Step(4, sense.word, lost))
                sense.possible &= ~lost

    def rule_5(self, budget: Budget) -> None:
        """Once its symbols are known, a word means a fragment that has just those."""
        for sense in self.senses:
            if sense.expressions is not None:  # these have the right symbols already
                parts = [part for m in self.meanings for part in m.parts]
                self._narrow(
                    5,
                    sense,
                    frozenset(t for t in sense.expressions if occurs(t, parts)),
                )
            elif sense.necessary == sense.possible:
                wanted = self.inventory.names(sense.necessary)
                found = (reconstruct(m.tree, wanted, budget) for m in self.meanings)
                self._narrow(5, sense, frozenset().union(*found))

    def rule_6(self, budget: Budget) -> None:
        """Once all are that far, each must fit together with the others."""
        if any(sense.expressions is None for sense in self.senses):
            return

        def fits(sense: Sense, choice: Collection[Expression]) -> bool:
            choices = [
                choice if w is sense else w.expressions or () for w in self.words
            ]
            ways = (derivations(choices, m.tree, budget) for m in self.meanings)
            return any(True for way in ways for _ in way)

        for sense in self.senses:
            if not sense.has_converged:
                options = sense.expressions or ()
                self._narrow(
                    6, sense, frozenset(t for t in options if fits(sense, [t]))
                )
        if not fits(self.senses[0], self.senses[0].expressions or ()):
            raise Inconsistent
        self.is_understood = all(sense.has_converged for sense in self.senses)

    def _narrow(self, rule: int, sense: Sense, allowed: frozenset[Expression]) -> None:
        kept = allowed if sense.expressions is None else sense.expressions & allowed
        if not kept:
            raise Inconsistent
        if kept != sense.expressions:
            self.steps.append(Step(rule, sense.word, kept))
            sense.expressions = kept


def union(sets: Iterable[int]) -> int:
    total = 0
    for each in sets:
        total |= each
    return total
