"""The State of the Union corpus: about two million words of American English."""

import csv
import re
import sys
from dataclasses import dataclass, field
from zipfile import ZipFile

from langlib.data.cache import fetch
from langlib.text import to_sentences

_NOT_SPEECH = re.compile(r"(?mi)\[[^][]*\]|^Audience members?\..*|^The President\. ")


@dataclass(frozen=True)
class Address:
    """One address, as transcribed."""

    year: int
    president: str
    text: str = field(repr=False)

    @property
    def speech(self) -> str:
        """The text without notes like [Applause], speaker labels or shouts."""
        return _NOT_SPEECH.sub("", self.text)

    def sentences(self) -> list[list[str]]:
        """The speech as lists of lower-case words."""
        # Interning keeps one copy of each word, which saves most of the memory.
        return [list(map(sys.intern, words)) for words in to_sentences(self.speech)]


def state_of_the_union() -> list[Address]:
    """Every address, oldest first, without the summaries and special messages."""
    with ZipFile(fetch("sotu")) as archive:

        def read(name: str) -> str:
            return archive.read(f"sotu/data/{name}").decode()

        rows = csv.DictReader(read("metadata.csv").splitlines())
        return [
            Address(
                int(row["year"]),
                row["president_full"],
                read(f"speeches/{row['fileid']}.txt"),
            )
            for row in sorted(rows, key=lambda row: (int(row["year"]), row["fileid"]))
            if row["is_sotu"] == "True"
        ]


def sotu_split() -> tuple[list[list[str]], list[list[str]], list[list[str]]]:
    """Training, development and test sentences: 8, 1 and 1 of every ten addresses."""
    train: list[list[str]] = []
    dev: list[list[str]] = []
    test: list[list[str]] = []
    for i, address in enumerate(state_of_the_union()):
        {4: dev, 9: test}.get(i % 10, train).extend(address.sentences())
    return train, dev, test
