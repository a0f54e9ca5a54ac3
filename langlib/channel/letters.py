"""Any text as 27 symbols, and a language as a model of those symbols.

Symbol 0 is a gap between words. A Latin letter gives its plain form, from 1 to 26, and
the letters of other scripts are dealt out among the same 26. Which letter stood for a
symbol is a second, separate piece of evidence.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.channel.accents import strip_accents
from langlib.ngram import NgramModel
from langlib.ngram.counts import unpack

_NAMES = " abcdefghijklmnopqrstuvwxyz"
SYMBOLS = len(_NAMES)
ORDER = 5
UNIT = 1 / 8  # scores are stored as whole numbers of this many nats
STRANGE = 1e-4  # the chance of a letter that a language does not use
LATIN_ABROAD = 0.05  # that of a Latin letter in another script, as in a brand name
DAMPING = 0.6  # a word is learnt as often as its count to this power


def fold(text: str) -> str:
    """One form for all cases. Turkish I goes both ways, so its dot is no evidence."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFC", unicodedata.normalize("NFKC", text).casefold())
    return text.replace("ı", "i").replace("i\u0307", "i").replace("\xad", "")


@cache
def symbol(character: str) -> int:
    if (
        unicodedata.category(character)[0] not in "LM"
        or "\ufe00" <= character <= "\ufe0f"
    ):
        return 0
    plain = strip_accents(character)
    return 1 + (ord(plain[0]) - ord("a")) % 26


class Profile(NamedTuple):
    """A language. Each letter scores as the longest listed n-gram that ends with it."""

    ngrams: Ints
    """Each as a 1 followed by its symbols, read as a number in base 27."""
    scores: Ints
    """In UNITs. Over a word and the gap after it, they add up to log P(word)."""
    letters: str
    """Every letter but a to z that the language uses."""
    letter_logs: Floats
    """log P(letter | symbol) for each, and last for a to z."""

    @classmethod
    def learn(cls, counts: Mapping[str, float], order: int = ORDER) -> "Profile":
        """From how often each word occurs, in a text or in a list."""
        words, letters = defaultdict[str, float](float), defaultdict[str, float](float)
        for text, count in counts.items():
            folded = fold(text)
            for word in "".join(_NAMES[symbol(c)] for c in folded).split():
                words[word] += count
            for letter in filter(symbol, folded):
                letters[letter] += count
        if not words:
            raise ValueError("There are no words to learn from.")
        rarest = min(words.values())
        repeated = (
            list(word)
            for word, count in words.items()
            for _ in range(round((count / rarest) ** DAMPING))
        )
        model = NgramModel(order, "witten-bell", list(_NAMES[1:])).fit(repeated)
        return cls(*fold_backoff(model), *_letter_logs(letters))


def fold_backoff(model: NgramModel) -> tuple[Ints, Ints]:
    """Scores that need no backing off.

    Each n-gram pays in advance the weights that the next letter would pay to back off
    all the way. One that is listed then gets back the part that it did not need.
    """
    vocabulary, levels = model.backoff_form()
    symbols = np.array([max(_NAMES.find(w), 0) for w in vocabulary.words], np.int32)
    owed = np.zeros(1)  # for each n-gram one order below, all that it paid in advance
    codes, ngrams, scores = np.zeros(1, np.int32), [], []
    by_code = np.zeros(1)
    for n, level in enumerate(levels, start=1):
        history, word = unpack(level.index.keys)
        codes = codes[history] * SYMBOLS + symbols[word]
        refund, owed = owed[history], by_code[codes % SYMBOLS ** (n - 1)]
        if n < len(levels):
            owed = owed + np.log(levels[n].backoff)
            if n == 1:  # the gap that ends one word starts the next
                owed[symbols == 0] = owed[vocabulary.start]
            by_code = np.zeros(SYMBOLS**n)
            by_code[codes] = owed
        real = (word != vocabulary.start) & (word != vocabulary.unknown)
        ngrams.append(SYMBOLS**n + codes[real])
        scores.append(np.log(level.probability[real]) + (owed - refund)[real])
    listed, units = np.concatenate(ngrams), np.rint(np.concatenate(scores) / UNIT)
    order = listed.argsort()
    return listed[order], units[order].clip(-128, 127).astype(np.int8)


def _letter_logs(counts: Mapping[str, float]) -> tuple[str, Floats]:
    totals = np.bincount(list(map(symbol, counts)), list(counts.values()))
    shares = {c: n / totals[symbol(c)] for c, n in counts.items() if not c.isascii()}
    shares = {c: share for c, share in shares.items() if share > STRANGE}
    # Accents may always have been dropped, so a to z cost a Latin script nothing.
    latin = sum(n for c, n in counts.items() if c.isascii()) > totals.sum() / 2
    return "".join(shares), np.log([*shares.values(), 1 if latin else LATIN_ABROAD])
