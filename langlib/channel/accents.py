"""Take accents off Latin letters, and put them back. Other scripts are left alone."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from langlib.text import require_text

MARKS = "\u0300-\u036f"  # accents that are stored apart from their letters

_STROKES = dict(zip("łŁđĐøØħĦŧŦı", "lLdDoOhHtTi", strict=True))  # these never split
_ON_LATIN = re.compile(f"(?<=[A-Za-z])[{MARKS}]+")


def strip_accents(text: str) -> str:
    """The text as a hurried typist writes it: "Žltý kôň" becomes "Zlty kon"."""
    if require_text(text).isascii():
        return text
    text = unicodedata.normalize("NFD", text)
    for letter, plain in _STROKES.items():
        text = text.replace(letter, plain)
    return unicodedata.normalize("NFC", _ON_LATIN.sub("", text))


def variants(alphabet: Iterable[str]) -> dict[str, list[str]]:
    """For each plain letter, the letters of the alphabet that strip to it."""
    table = defaultdict(list)
    for letter in sorted(set(alphabet)):
        table[strip_accents(letter)].append(letter)
    return dict(table)


def keeps_accents(typed: str, word: str) -> bool:
    """Whether a word has every accent that was typed."""
    return len(typed) == len(word) and all(
        old == new or old.isascii() for old, new in zip(typed, word, strict=True)
    )


def match_case(typed: str, word: str) -> str:
    """A lower-case word, with its capitals where the typed one has them."""
    if typed.islower():
        return word
    return "".join(
        old if old.lower() == new else new.upper() if old.isupper() else new
        for old, new in zip(typed, word, strict=True)
    )
