"""The learner's reasoning and beliefs, in words and tables."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from langlib.markup import html_table
from langlib.wordlearning.expressions import Expression, write
from langlib.wordlearning.rules import EVERYTHING, Inventory, Sense, Step


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def __repr__(self) -> str:
        return "\n".join(" | ".join(map(str, row)) for row in [self.header, *self.rows])

    def _repr_html_(self) -> str:
        return html_table(self.header, self.rows)


def sense_table(senses: Iterable[Sense], inventory: Inventory) -> Table:
    rows = [
        (
            sense.word,
            _listed(inventory, sense.necessary),
            _listed(inventory, sense.possible),
            "" if sense.expressions is None else _either(sense.expressions),
            sense.confidence,
        )
        for sense in senses
    ]
    return Table(["word", "necessary", "possible", "meaning", "confidence"], rows)


class Explanation:
    """What one utterance changed. It is put into words only if someone looks."""

    def __init__(
        self, steps: list[Step] | None, new_senses: list[str], inventory: Inventory
    ) -> None:
        self._steps, self.new_senses, self._inventory = steps, new_senses, inventory

    @property
    def steps(self) -> list[tuple[str, str]]:
        """Each rule's number, or "senses" or "limit", and what it did and why."""
        return list(self._describe())

    def __repr__(self) -> str:
        return "\n".join(f"{rule}: {text}" for rule, text in self.steps)

    def _repr_html_(self) -> str:
        return html_table(["rule", "what it did"], self.steps)

    def _describe(self) -> Iterator[tuple[str, str]]:
        if self._steps is None:
            yield "senses", "Ignored: no consistent choice of senses was found."
            return
        if self.new_senses:
            words = ", ".join(self.new_senses)
            yield (
                "senses",
                f"The old senses do not fit, so there is a new one for: {words}.",
            )
        for rule, word, what in self._steps:
            yield str(rule or "limit"), self._sentence(rule, word, what)
        if not self._steps:
            yield "all", "Nothing new follows."

    def _sentence(self, rule: int, word: str, what: Any) -> str:
        def names(bits: int) -> str:
            return _listed(self._inventory, bits)

        match rule:
            case 1 if what[1]:
                return f"Not {write(what[0])}: it lacks {names(what[1])}."
            case 1:
                return f"Not {write(what[0])}: no word can give {names(what[2])}."
            case 2 if what[0] == EVERYTHING or what[0] < 0:
                return (
                    f"“{word}” can only have what is there: {names(what[0] & what[1])}."
                )
            case 2:
                return (
                    f"“{word}” loses {names(what[0] & ~what[1])}: not there this time."
                )
            case 3:
                return f"“{word}” must have {names(what)}: no other word can."
            case 4:
                return f"“{word}” loses {names(what)}: there once, and another word's."
            case 5:
                return f"“{word}” is {_either(what)}: nothing else has its symbols."
            case 6:
                return f"“{word}” is {_either(what)}: nothing else fits the rest."
        return "The expressions had too many combinations to search."


def _listed(inventory: Inventory, bits: int) -> str:
    if bits >= 0:
        return ", ".join(inventory.names(bits)) or "none"
    return "all" + f" but {', '.join(inventory.names(~bits))}" * (bits != EVERYTHING)


def _either(expressions: Iterable[Expression]) -> str:
    return " or ".join(sorted(map(write, expressions)))
