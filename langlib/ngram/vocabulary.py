"""Give every word a number.

A dict would do it one token at a time, which takes longer than all the counting. But
most words fit in eight bytes, and those bytes read as an integer identify the word
exactly. Only longer words need a dict, to get an integer of their own.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

import numpy as np

from langlib.arrays import Ints, Keys
from langlib.ngram.corpus import Block, block_of
from langlib.ngram.index import MISSING, distinct, tally

START, END, UNKNOWN = "<s>", "</s>", "<unk>"

# UTF-8 never uses these two bytes: one pads a short word, one starts a long word's key.
PAD, LONG = b"\xff", 0xFE
PADDING = np.array([bytes(n).ljust(8, PAD) for n in range(9)], "S8").view("<u8")


class LongWords(dict[bytes, int]):
    """The keys of long words. Any other gets a key that is in no vocabulary."""

    def __missing__(self, word: bytes) -> int:
        return LONG


def word_keys(block: Block, long_words: dict[bytes, int]) -> Keys:
    """An integer for each token, equal only for equal tokens."""
    utf8, starts, ends, _ = block
    eight_bytes = np.ndarray(len(utf8), "<u8", utf8 + bytes(8), strides=1)
    sizes = ends - starts
    keys: Keys = eight_bytes[starts] | PADDING.take(sizes, mode="clip")
    (long,) = (sizes > 8).nonzero()
    spans = zip(starts[long].tolist(), ends[long].tolist(), strict=True)
    keys[long] = [long_words[utf8[start:end]] for start, end in spans]
    return keys


START_KEY, END_KEY, UNKNOWN_KEY = word_keys(block_of([START, END, UNKNOWN]), {})


def mark_sentences(keys: Keys, lengths: Ints) -> Keys:
    """Put <s> before each sentence and </s> after it."""
    if ((keys == START_KEY) | (keys == END_KEY)).any():
        raise ValueError(
            f"A sentence holds {START} or {END}: the model adds them itself."
        )
    ends = np.cumsum(lengths + 2) - 1
    starts = ends - lengths - 1
    marked = np.empty(len(keys) + 2 * len(lengths), np.uint64)
    is_word = np.ones(len(marked), np.bool_)
    is_word[starts] = is_word[ends] = False
    marked[starts], marked[is_word.nonzero()], marked[ends] = START_KEY, keys, END_KEY
    return marked


class Vocabulary:
    """The words of a model, with <s>, </s> and <unk>, numbered from 0."""

    def __init__(self, keys: list[Keys], long_words: dict[bytes, int]) -> None:
        marks = np.array([START_KEY, END_KEY, UNKNOWN_KEY])
        keys = [marks, *map(distinct, keys)]
        self._index, _ = tally(keys, sum(map(len, keys)))
        self._long_words = LongWords(long_words)
        self.start, self.end, self.unknown = map(int, self._index.find(marks))

    @classmethod
    def of(cls, words: Sequence[str]) -> "Vocabulary":
        long_words = _long_word_register()
        return cls([word_keys(block_of(words), long_words)], long_words)

    @classmethod
    def learn(cls, blocks: Iterable[Block]) -> tuple["Vocabulary", list[Ints]]:
        """The vocabulary of a text, and that text encoded."""
        long_words = _long_word_register()
        buffer, ends = bytearray(), []  # one allocation, so that it is freed whole
        for block in blocks:
            keys = word_keys(block, long_words)
            buffer += mark_sentences(keys, block.sentence_lengths).data
            ends.append(len(buffer) // 8)
        keys = np.frombuffer(buffer, np.uint64)
        vocabulary = cls(np.split(keys, ends[:-1]), long_words)
        return vocabulary, np.split(vocabulary._index.find(keys), ends[:-1])

    def __len__(self) -> int:
        return len(self._index)

    @cached_property
    def words(self) -> list[str]:
        """The word that each number stands for."""
        long_words = {key: word for word, key in self._long_words.items()}
        return [
            (long_words.get(key) or key.to_bytes(8, "little").rstrip(PAD)).decode()
            for key in self._index.keys.tolist()
        ]

    def ids(self, words: Sequence[str]) -> Ints:
        """The number of each word; that of <unk> for a word not in the vocabulary."""
        return self._find(word_keys(block_of(words), self._long_words))

    def encode(self, block: Block) -> Ints:
        """Sentences as one run of numbers: <s> w w </s> <s> w </s> ..."""
        keys = word_keys(block, self._long_words)
        return self._find(mark_sentences(keys, block.sentence_lengths))

    def _find(self, keys: Keys) -> Ints:
        ids = self._index.find(keys)
        ids[ids == MISSING] = self.unknown
        return ids


def _long_word_register() -> dict[bytes, int]:
    return defaultdict(count(LONG + 256, 256).__next__)
