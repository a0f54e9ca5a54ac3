"""What every learner takes and gives."""

from collections.abc import Iterable
from typing import Protocol

from langlib.text import normalize
from langlib.wordlearning.expressions import Expression, parse

MAX_WORDS = 100
MAX_MEANINGS = 1000

Meanings = Iterable[str | Expression]
Lexicon = dict[str, list[str]]


class Learner(Protocol):
    def observe(self, words: Iterable[str], meanings: Meanings) -> object:
        """Hear an utterance, and see the things that it might mean."""

    def lexicon(self) -> Lexicon:
        """The senses learnt so far, for each word that has any."""


def checked(
    words: Iterable[str], meanings: Meanings
) -> tuple[list[str], list[Expression]]:
    """An utterance's words, and its different meanings as trees."""
    if isinstance(words, str | bytes) or isinstance(meanings, str | bytes):
        raise TypeError('Expected two lists, like ["John", "ran"], ["RUN(John)"].')
    heard, seen = list(map(normalize, words)), list(meanings)
    if not (0 < len(heard) <= MAX_WORDS and 0 < len(seen) <= MAX_MEANINGS):
        raise ValueError(
            f"An utterance needs 1 to {MAX_WORDS} words and 1 to {MAX_MEANINGS:,} "
            f"meanings, not {len(heard):,} and {len(seen):,}."
        )
    trees = (m if type(m) is tuple else parse(m, variables=False) for m in seen)
    return heard, list(dict.fromkeys(trees))
