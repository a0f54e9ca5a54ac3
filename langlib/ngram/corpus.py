"""Stream sentences in blocks of bytes, so that NumPy can handle their tokens."""

import os
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from langlib.arrays import Ints
from langlib.text import read_text

BLOCK_TOKENS = 2**15


class Block(NamedTuple):
    """Some sentences. Token i is `utf8[starts[i]:ends[i]]`."""

    utf8: bytes
    starts: Ints
    ends: Ints
    sentence_lengths: Ints


@dataclass(frozen=True)
class TokenFile:
    """A UTF-8 file that is already tokenised: a sentence a line, spaces between tokens.

    This is KenLM's input format. Pass it wherever a model takes sentences. Blank lines
    are skipped, and letter case is kept.
    """

    path: str | os.PathLike[str]


Sentences: TypeAlias = Iterable[Iterable[str]] | TokenFile


def read_blocks(sentences: Sentences) -> Iterator[Block]:
    """Go through the sentences once, holding one block in memory at a time."""
    if isinstance(sentences, TokenFile):
        yield from map(_split_lines, read_text(sentences.path))
        return
    if isinstance(sentences, str) or not isinstance(sentences, Iterable):
        raise _wrong_shape(sentences)
    joined: list[str] = []
    lengths: list[int] = []
    size = 0
    for sentence in sentences:
        tokens = sentence if type(sentence) is list else token_list(sentence)
        if tokens:
            joined.append(_join(tokens))
        lengths.append(len(tokens))
        size += len(tokens) + 1
        if size >= BLOCK_TOKENS:
            yield _split_joined(joined, lengths)
            joined, lengths, size = [], [], 0
    if lengths:
        yield _split_joined(joined, lengths)


def token_list(sentence: Iterable[str]) -> list[str]:
    """A sentence as a list, unless it is something that only looks like one."""
    lookalikes = (str, bytes, Set, Mapping)
    if isinstance(sentence, lookalikes) or not isinstance(sentence, Iterable):
        raise _wrong_shape(sentence)
    return list(sentence)


def block_of(tokens: Sequence[str]) -> Block:
    return _split_joined([_join(tokens)] if tokens else [], [len(tokens)])


def _join(tokens: Sequence[str]) -> str:
    try:
        return "\0".join(tokens)
    except TypeError:
        culprit = reprlib.repr(next(t for t in tokens if not isinstance(t, str)))
        raise TypeError(f"Tokens must be strings, but one is {culprit}.") from None


def _split_joined(joined: list[str], lengths: list[int]) -> Block:
    utf8 = _utf8("\0".join(["", *joined, ""]))
    (gaps,) = (np.frombuffer(utf8, np.uint8) == 0).nonzero()
    if len(gaps) - 1 != sum(lengths):
        raise ValueError("A token holds a NUL character. Is this really text?")
    return Block(utf8, gaps[:-1] + 1, gaps[1:], np.array(lengths, np.intp))


def _split_lines(lines: str) -> Block:
    utf8 = _utf8(f"\n{lines}\n")
    characters = np.frombuffer(utf8, np.uint8)
    (gaps,) = (characters <= ord(" ")).nonzero()  # spaces, tabs and control characters
    (before_token,) = (gaps[1:] - gaps[:-1] > 1).nonzero()
    (line_breaks,) = (characters[gaps] == ord("\n")).nonzero()
    lengths = np.diff(before_token.searchsorted(line_breaks))
    starts, ends = gaps[before_token] + 1, gaps[1:][before_token]
    return Block(utf8, starts, ends, lengths[lengths > 0])


def _utf8(text: str) -> bytes:
    """Accents are composed, so that a word is one word however it was typed."""
    return unicodedata.normalize("NFC", text).encode()


def _wrong_shape(found: object) -> TypeError:
    return TypeError(
        'Expected sentences, each a list of tokens, like [["pes", "spi"], ["macka"]], '
        f"but found {reprlib.repr(found)} in place of a list. Split a string with "
        "langlib.text.tokenize or characters, or name a file with TokenFile(path)."
    )
