"""Which language is this? Bayes' rule, with a model of letters as the likelihood."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.channel.accents import strip_accents
from langlib.channel.letters import ORDER, STRANGE, SYMBOLS, UNIT, Profile, fold, symbol
from langlib.data import TABLES
from langlib.ngram import Distribution
from langlib.progress import progress
from langlib.text import require_text

_NAMES = """ar Arabic, bg Bulgarian, bn Bengali, ca Catalan, cs Czech, da Danish,
de German, el Greek, en English, es Spanish, fa Persian, fi Finnish, fil Filipino,
fr French, he Hebrew, hi Hindi, hr Croatian, hu Hungarian, id Indonesian, is Icelandic,
it Italian, ja Japanese, ko Korean, lt Lithuanian, lv Latvian, mk Macedonian,
nb Norwegian, nl Dutch, pl Polish, pt Portuguese, ro Romanian, ru Russian, sk Slovak,
sl Slovenian, sv Swedish, ta Tamil, tr Turkish, uk Ukrainian, ur Urdu, vi Vietnamese,
zh Chinese"""
LANGUAGES: dict[str, str] = dict(map(str.split, _NAMES.split(",")))

# Letters are not the independent witnesses that the model takes them for, so the log
# likelihood of n symbols is divided by n ** DOUBT.
DOUBT = 0.35
CHARACTERS_AT_ONCE = 2**16  # few enough to stay in the processor's cache

_ASCII = bytes(symbol(chr(code)) if code < 128 else 0 for code in range(256))
_ADDRESS = re.compile(r"(?<!\S)(?=\S*?(?:://|@\w))\S+")


class LanguageIdentifier:
    """Chooses among these languages, or all that ship, with an equal prior on each.

    `extra` adds or replaces languages, from a sample text for each code.
    """

    def __init__(
        self,
        languages: Iterable[str] | None = None,
        extra: Mapping[str, str | Profile] | None = None,
    ) -> None:
        profiles = {code: _shipped(code) for code in _codes(languages, extra or {})}
        for code, text in (extra or {}).items():
            profiles[code] = text if isinstance(text, Profile) else _learn(text)
        if not profiles:
            raise ValueError("Name at least one language, or pass None for all.")
        self.languages = list(profiles)
        self._merge(list(profiles.values()))

    def identify(self, text: str) -> Distribution:
        """The posterior probability of each language, largest first."""
        posterior = self.posteriors([require_text(text)])[0]
        ranking = np.argsort(-posterior, kind="stable")
        return Verdict((self.languages[i], float(posterior[i])) for i in ranking)

    def best(self, texts: Iterable[str]) -> list[str]:
        """The likeliest language of each text."""
        winners = self.log_likelihoods(texts)[0].argmax(axis=1).tolist()
        return list(map(self.languages.__getitem__, winners))

    def posteriors(self, texts: Iterable[str]) -> Floats:
        """A row for each text, and a column for each of `languages`."""
        logs, lengths = self.log_likelihoods(texts)
        logs /= np.maximum(lengths, 1)[:, None] ** DOUBT
        odds = np.exp(logs - logs.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def log_likelihoods(self, texts: Iterable[str]) -> tuple[Floats, Ints]:
        """log P(text | language), and the number of symbols that each text has."""
        if isinstance(texts, str | bytes):
            raise TypeError("Expected a list of texts. For one text, use identify().")
        listed = list(texts)
        for kind in set(map(type, listed)):
            require_text(next(text for text in listed if type(text) is kind))
        sizes = np.cumsum(np.fromiter(map(len, listed), np.int64, len(listed)))
        cuts = np.flatnonzero(np.diff(sizes // CHARACTERS_AT_ONCE)) + 1
        spans = list(pairwise([0, *cuts.tolist(), len(listed)]))
        parts = [
            self._score(listed[a:b]) for a, b in progress(spans, "Reading", "batch")
        ]
        logs, lengths = map(np.concatenate, zip(*parts, strict=True))
        return logs, lengths

    def _score(self, texts: list[str]) -> tuple[Floats, Ints]:
        joined, starts = _join(texts)
        symbols, at, letters, which = _read(joined)
        # The last four symbols index one table, and with the fifth they index another.
        padded = np.r_[np.zeros(ORDER - 1, np.int32), symbols]
        recent = padded[1:-3] * SYMBOLS + padded[2:-2]
        recent = (recent * SYMBOLS + padded[3:-1]) * SYMBOLS + padded[4:]
        state = self._longer.take(self._short.take(recent) * SYMBOLS + padded[:-4])
        state = state.astype(np.intp)  # once, or each language would convert it
        logs = UNIT * np.column_stack(
            [
                np.add.reduceat(row.take(state), starts, dtype=np.int32)
                for row in self._scores
            ]
        )
        lengths = np.add.reduceat(state > 0, starts, dtype=np.int32)
        if len(at):
            evidence = np.array([self._letter(letter) for letter in letters])[which]
            text, first = np.unique(
                starts.searchsorted(at, "right") - 1, return_index=True
            )
            logs[text] += np.add.reduceat(evidence, first)
        return logs[: len(texts)], lengths[: len(texts)]

    def _letter(self, letter: str) -> Floats:
        """What a letter adds, beyond the plain letter's cost that its score had."""
        is_latin = strip_accents(letter) < "\u0250"  # other scripts stray far less
        floor = math.log(STRANGE if is_latin else STRANGE**2)
        logs = [each.get(letter, floor) for each in self._letter_logs]
        return np.asarray((logs - UNIT * self._plain) * bool(symbol(letter)))

    def _merge(self, profiles: list[Profile]) -> None:
        """Number every language's n-grams together, so that one look-up serves all."""
        is_listed = np.zeros(2 * SYMBOLS**ORDER, bool)
        for profile in profiles:
            is_listed[profile.ngrams] = True
        ngrams = np.r_[0, np.flatnonzero(is_listed)]  # state 0 scores nothing
        bounds = ngrams.searchsorted(SYMBOLS ** np.arange(1, ORDER + 2))
        self._scores = np.zeros((len(profiles), len(ngrams)), np.int16)
        is_own = np.zeros(self._scores.shape, bool)
        self._plain = np.rint([p.letter_logs[-1] / UNIT for p in profiles])
        for i, profile in enumerate(profiles):
            states, is_letter = (
                ngrams.searchsorted(profile.ngrams),
                profile.ngrams % SYMBOLS > 0,
            )
            self._scores[i, states] = profile.scores + self._plain[i] * is_letter
            is_own[i, states] = True
        table = np.zeros(1, np.int32)
        for n, (first, after) in enumerate(pairwise(bounds), start=1):
            oldest, rest = np.divmod(
                ngrams[first:after] - SYMBOLS**n, SYMBOLS ** (n - 1)
            )
            # A language that lacks an n-gram scores it without its first letter.
            shorter, here = table[rest], slice(first, after)
            np.copyto(
                self._scores[:, here], self._scores[:, shorter], where=~is_own[:, here]
            )
            if n < ORDER:
                table = np.tile(table, SYMBOLS)
                table[ngrams[here] - SYMBOLS**n] = np.arange(first, after)
        table[:: SYMBOLS**2] = 0  # a gap after a gap
        self._short, self._longer = (
            table,
            np.arange(first, dtype=np.int32).repeat(SYMBOLS),
        )
        self._longer[shorter * SYMBOLS + oldest] = np.arange(first, after)
        self._letter_logs = [
            dict(zip(p.letters, p.letter_logs.tolist(), strict=False)) for p in profiles
        ]


class Verdict(Distribution):
    column = "language"


def identify_language(
    text: str, languages: Iterable[str] | None = None
) -> Distribution:
    """The posterior of each language's code, largest first. `LANGUAGES` lists them."""
    return _identifier(tuple(_codes(languages, {}))).identify(text)


@lru_cache(maxsize=8)
def _identifier(languages: tuple[str, ...]) -> LanguageIdentifier:
    return LanguageIdentifier(languages)


def _codes(languages: Iterable[str] | None, extra: Iterable[str]) -> list[str]:
    if isinstance(languages, str | bytes):
        raise TypeError('languages must be a list of codes, like ["en", "sk"].')
    wanted = LANGUAGES if languages is None else languages
    codes = [str(code).strip().lower() for code in wanted if code not in extra]
    for code in set(codes) - LANGUAGES.keys():
        raise ValueError(f"There is no language {code!r}: choose from {LANGUAGES}.")
    return codes


def _shipped(code: str) -> Profile:
    with np.load(TABLES / "languages.npz") as table:
        steps, scores, letters, logs = (table[f"{code}.{f}"] for f in Profile._fields)
    return Profile(steps.cumsum(dtype=np.int32), scores, str(letters), logs)


def _learn(text: str) -> Profile:
    return Profile.learn(Counter(require_text(text).split()))


def _join(texts: list[str]) -> tuple[str, Ints]:
    """One folded string without addresses, and where each text starts in it."""
    folded = [text if text.isascii() else fold(text) for text in texts] or [""]
    folded = [_ADDRESS.sub("", t) if "@" in t or "://" in t else t for t in folded]
    sizes = np.fromiter(map(len, folded), np.intp, len(folded)) + 1
    return " ".join(folded) + " ", sizes.cumsum() - sizes


def _read(text: str) -> tuple[Ints, Ints, list[str], Ints]:
    """The symbols; and beyond ASCII, the places, the letters, and which is where."""
    plain = text.encode("ascii", "replace").lower().translate(_ASCII)
    symbols = np.frombuffer(plain, np.int8).astype(np.int32)
    if text.isascii():
        return symbols, symbols[:0], [], symbols[:0]
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    (at,) = (points > 127).nonzero()
    distinct, which = np.unique(points[at], return_inverse=True)
    letters = list(map(chr, distinct.tolist()))
    symbols[at] = np.array(list(map(symbol, letters)))[which]
    return symbols, at, letters, which
