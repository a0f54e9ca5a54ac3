"""ARPA, the text format that n-gram toolkits share: its conventions, and writing it.

After a header of counts comes a section for each order, with a line for each n-gram:
its log10 probability, its words, and perhaps its log10 back-off weight.
"""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

import numpy as np

from langlib.arrays import Floats
from langlib.files import written_whole
from langlib.ngram.backoff import Level
from langlib.ngram.counts import unpack
from langlib.ngram.index import CHUNK
from langlib.ngram.vocabulary import Vocabulary
from langlib.progress import progress

LOG_ZERO = -99  # the format's way to say "impossible"

# White space separates words, so inside one it is spelled out, as in <U+0020>.
_SPELLED = re.compile(r"<U\+00([0-7][0-9A-F])>")
_TO_SPELL = re.compile(r"[\x01-\x20]|<(?=U\+00[0-7][0-9A-F]>)")


def escape(word: str) -> str:
    return _TO_SPELL.sub(lambda found: f"<U+{ord(found[0]):04X}>", word)


def unescape(word: str) -> str:
    return _SPELLED.sub(lambda found: chr(int(found[1], 16)), word)


def open_arpa(path: Path, mode: str) -> IO[bytes]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    return cast(IO[bytes], opener(path, mode))


def write(
    path: Path, vocabulary: Vocabulary, levels: list[Level], overwrite: bool
) -> None:
    if "" in vocabulary.words:
        raise ValueError('The model has the empty token "", which ARPA cannot hold.')
    with written_whole(path, overwrite) as draft, open_arpa(draft, "wb") as file:
        for text in progress(_text(vocabulary, levels), "Writing", "block"):
            file.write(text.encode())


def _text(vocabulary: Vocabulary, levels: list[Level]) -> Iterator[str]:
    words = np.array([escape(word) for word in vocabulary.words], object)
    pairs = [unpack(level.index.keys) for level in levels]
    sizes = [len(level.index) for level in levels]
    if len(sizes) == 1:
        sizes.append(0)  # KenLM reads no model that lacks a section of bigrams
    yield "\\data\\\n"
    yield "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, start=1))
    for n, size in enumerate(sizes, start=1):
        yield f"\n\\{n}-grams:\n"
        has_backoff = n < len(levels)
        line = "%.8g\t" + " ".join(["%s"] * n) + "\t%.8g" * has_backoff + "\n"
        for first in range(0, size, CHUNK):
            rows = np.arange(first, min(first + CHUNK, size))
            columns = [_log10(levels[n - 1].probability[rows])]
            if has_backoff:
                columns.append(_log10(levels[n].backoff[rows]))
            for history, word in reversed(pairs[:n]):
                columns.insert(1, words[word[rows]].tolist())
                rows = history[rows]
            yield "".join(map(line.__mod__, zip(*columns, strict=True)))
    yield "\n\\end\\\n"


def _log10(values: Floats) -> list[float]:
    logs = np.log10(values, out=np.full(len(values), float(LOG_ZERO)), where=values > 0)
    return cast(list[float], logs.tolist())
