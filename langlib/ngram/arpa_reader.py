"""Read an ARPA file from any toolkit, and name the line where it is damaged."""

import gzip
import re
import unicodedata
import zlib
from array import array
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple, NoReturn

import numpy as np

from langlib.arrays import Bools, Floats, Ints
from langlib.ngram.arpa import LOG_ZERO, open_arpa, unescape
from langlib.ngram.backoff import Level
from langlib.ngram.counts import MAX_ORDER, pack
from langlib.ngram.index import MISSING, DirectIndex, Index, tally
from langlib.ngram.vocabulary import END, START, UNKNOWN, Vocabulary
from langlib.progress import progress

UNLISTED_UNKNOWN = 1e-100  # what KenLM gives <unk> if the file does not list it


class Section(NamedTuple):
    """The n-grams of one order, in the order of the file."""

    line: Ints
    words: Ints  # a column for each word
    probability: Floats
    backoff: Floats


def read(path: Path) -> tuple[Vocabulary, list[Level]]:
    with open_arpa(path, "rb") as file:
        parser = _Parser(path, file)
        try:
            return parser.model()
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            parser.fail(f"the compressed file is damaged ({error})")


class _Parser:
    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self.path = path
        chunks = iter(lambda: file.read(2**20) + file.readline(), b"")
        batches = map(bytes.splitlines, progress(chunks, "Reading", "MB"))
        self.lines = enumerate(chain.from_iterable(batches), start=1)
        self.number, self.heading = 1, b""

    def fail(self, problem: str, line: int | None = None) -> NoReturn:
        raise ValueError(
            f"{self.path}, line {line or self.number}: {problem}."
        ) from None

    def reject(self, section: Section, is_bad: Bools, problem: str) -> None:
        if is_bad.any():
            self.fail(problem, int(section.line[is_bad][0]))

    def model(self) -> tuple[Vocabulary, list[Level]]:
        sizes = self.header()
        vocabulary, ids, section = self.unigrams(sizes[0])
        index: Index = DirectIndex(len(vocabulary))
        row = section.words[:, 0]
        levels: list[Level] = []
        backoff: Floats = np.ones(1)
        for n, size in enumerate(sizes, start=1):
            if n > 1:
                section = self.section(n, size, ids.__getitem__)
                # Some toolkits list <s> <s>, which no sentence can reach.
                reachable = (section.words[:, 1:] != vocabulary.start).all(axis=1)
                section = Section._make(column[reachable] for column in section)
                index, row = self.index(section, levels)
            is_repeat = np.bincount(row)[row] > 1
            self.reject(section, is_repeat, "this n-gram is listed more than once")
            probability = np.full(len(index), UNLISTED_UNKNOWN)
            probability[row] = section.probability
            levels.append(Level(index, probability, backoff))
            backoff = np.ones(len(index))
            backoff[row] = section.backoff
        self.expect("\\end\\")
        levels[0].probability[vocabulary.start] = 0
        while not len(levels[-1].index) and (levels[-1].backoff == 1).all():
            levels.pop()
        return vocabulary, levels

    def header(self) -> list[int]:
        for number, line in self.lines:  # anything may come before the header
            self.number = number
            if line.removeprefix(BOM_UTF8).strip().lower() == b"\\data\\":
                break
        else:
            self.fail("no \\data\\ line so far: this is not an ARPA file in UTF-8")
        sizes: list[int] = []
        for fields in self.rows():
            n = len(sizes) + 1
            if not (
                found := re.fullmatch(rb"(?i)ngram%d=(\d{1,12})" % n, b"".join(fields))
            ):
                self.fail(f"expected 'ngram {n}=' and a count")
            if n > MAX_ORDER:
                self.fail(f"the order is over the limit of {MAX_ORDER}")
            sizes.append(int(found[1]))
        return sizes or self.fail("expected 'ngram 1=' and a count")

    def rows(self) -> Iterator[list[bytes]]:
        """The fields of each line, up to the next heading."""
        for number, line in self.lines:
            self.number = number
            if fields := line.split():
                if fields[0].startswith(b"\\"):
                    self.heading = b"".join(fields).lower()
                    return
                yield fields
        self.fail("the file stops before \\end\\: it was cut short")

    def expect(self, heading: str) -> None:
        if self.heading != heading.encode():
            self.fail(f"expected {heading}")

    def section(self, n: int, size: int, id_of: Callable[[bytes], int]) -> Section:
        self.expect(f"\\{n}-grams:")
        lines, words, logs = array("q"), array("i"), array("d")
        for fields in self.rows():
            if not n + 1 <= len(fields) <= n + 2:
                self.fail(f"expected a number, {n} word(s) and perhaps another number")
            try:
                logs.append(float(fields[0]))
                logs.append(float(fields[-1]) if len(fields) > n + 1 else 0)
                words.extend(map(id_of, fields[1 : n + 1]))
            except UnicodeDecodeError:
                self.fail("the word is not in UTF-8")
            except ValueError as error:
                self.fail(f"{str(error).partition(': b')[2][:40]} is not a number")
            except KeyError as error:
                self.fail(
                    f"{error.args[0].decode(errors='replace')!r} is not a unigram"
                )
            lines.append(self.number)
        if len(lines) != size:
            self.fail(
                f"the header promises {size} {n}-grams, but there are {len(lines)}"
            )
        log = np.asarray(logs).reshape(-1, 2).T
        probability, backoff = 10 ** np.minimum(log, 99) * (log != LOG_ZERO)
        section = Section(
            np.asarray(lines), np.asarray(words).reshape(-1, n), probability, backoff
        )
        self.reject(section, ~(log[0] <= 0), "a log probability must be 0 or less")
        self.reject(section, ~(log[1] < 99), "the back-off weight is out of range")
        return section

    def unigrams(self, size: int) -> tuple[Vocabulary, dict[bytes, int], Section]:
        spellings: dict[str, int] = {}
        section = self.section(
            1, size, lambda w: spellings.setdefault(w.decode(), len(spellings))
        )
        if END not in spellings:
            self.fail(f"the unigrams do not include {END}")
        words = _distinct_words(list(spellings))
        if any("\0" in word for word in words):
            self.fail("a unigram holds a NUL character")
        vocabulary = Vocabulary.of(words)
        ids = vocabulary.ids(words)
        id_of = {START.encode(): vocabulary.start}
        id_of.update(zip(map(str.encode, spellings), ids.tolist(), strict=True))
        return vocabulary, id_of, section._replace(words=ids[section.words])

    def index(self, section: Section, levels: list[Level]) -> tuple[Index, Ints]:
        *history, word = section.words.T
        row = history[0]
        for level, next_word in zip(levels[1:], history[1:], strict=True):
            row = level.index.find(pack(row, next_word))
        self.reject(section, row == MISSING, "this n-gram's history is not listed")
        keys = pack(row, word)
        index, _ = tally([keys], len(keys))
        return index, index.find(keys)


def _distinct_words(spellings: list[str]) -> list[str]:
    """The words that the spellings stand for, with accents composed as in all input."""
    taken = set(spellings)
    words = []
    for spelling in spellings:
        usual = unicodedata.normalize("NFC", spelling)
        if usual == "<UNK>" and UNKNOWN not in taken:
            usual = UNKNOWN
        elif usual != spelling and usual in taken:
            usual = ascii(spelling)  # the file has both forms, and each keeps its mass
        taken.add(usual)
        words.append(unescape(usual))
    return words
