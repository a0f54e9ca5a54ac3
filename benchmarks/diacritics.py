"""Accuracy, speed and memory of restoring Slovak accents."""

import argparse
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.texts import ntrex, treebank
from langlib.channel import Restorer, strip_accents
from langlib.channel.accents import match_case
from langlib.data.stored import store_result

WORD = re.compile(r"[^\W\d_]+")

# Linux's own count of the peak, since getrusage would include the parent's.
FIRST_CALL = """
import re, sys, time
text, began = sys.stdin.read(), time.perf_counter()
from langlib.channel import restore_diacritics
restore_diacritics(text)
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(f"{time.perf_counter() - began:.2f} s, {int(peak) / 1000:.0f} MB")
"""


def accuracy(truth: str, guess: str) -> float:
    """Of alphabetic words, in percent, with case ignored."""
    right, written = (WORD.findall(text.lower()) for text in [truth, guess])
    return round(100 * float(np.mean(np.equal(right, written))), 2)


def ladder(truth: str) -> dict[str, float]:
    """The accuracy as each part is added."""
    restorer, typed = Restorer.slovak(), strip_accents(truth)

    def commonest(found: re.Match[str]) -> str:
        words = restorer.candidates.lexicon.words(found[0].lower())
        return (
            match_case(found[0], max(words, key=words.__getitem__))
            if words
            else found[0]
        )

    guesses = {"unchanged": typed, "commonest form": WORD.sub(commonest, typed)}
    word, ending = restorer.context.weights
    for name, weights in [
        ("+ letters", (0, 0)),
        ("+ word pairs", (word, 0)),
        ("+ endings", (word, ending)),
    ]:
        guesses[name] = restorer.reweighted(*weights).restore(typed)
    scores = {name: accuracy(truth, guess) for name, guess in guesses.items()}
    return scores | {"correct text, restored": accuracy(truth, restorer.restore(truth))}


def causes(truth: str) -> Counter[str]:
    """Why each wrong word was wrong."""
    restorer, found = Restorer.slovak(), Counter[str]()
    guess = restorer.restore(strip_accents(truth))
    for right, written in zip(*map(WORD.findall, [truth, guess]), strict=True):
        if right != written:
            listed = restorer.candidates.lexicon.words(strip_accents(right.lower()))
            kind = "a wrong choice" if right.lower() in listed else "in no list"
            found[f"{kind}, {'lower case' if right.islower() else 'capital'}"] += 1
    return found


def words_per_second(texts: list[str]) -> str:
    restore, began = Restorer.slovak().restore, time.perf_counter()
    for text in texts:
        restore(text)
    took = time.perf_counter() - began
    return f"{sum(len(text.split()) for text in texts) / took:,.0f} words/s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    sets = {f"SNK {part}": treebank(folder, "sk", part) for part in ["dev", "test"]}
    sets["NTREX"] = ntrex(folder, "sk")
    table = pd.DataFrame({name: ladder("\n\n".join(s)) for name, s in sets.items()})
    rows: Any = table.reset_index(names="system").to_dict("records")
    data = "the Slovak National Corpus treebank (SNK) and NTREX's news"
    store_result(
        "diacritics", rows, data=data, command="python -m benchmarks.diacritics FOLDER"
    )
    print(table)
    print(pd.DataFrame({name: causes("\n\n".join(s)) for name, s in sets.items()}))

    lines = list(map(strip_accents, sets["NTREX"]))
    news = "\n".join(lines)
    for name, text in [
        ("a sentence", "Dakujem za spravu."),
        ("NTREX", news),
        ("NTREX x 10", news * 10),
    ]:
        print(f"First call, {name}: ", end="", flush=True)
        subprocess.run(
            [sys.executable, "-c", FIRST_CALL], input=text.encode(), check=True
        )
    words_per_second([news[:2000]])
    print("A sentence a call:", words_per_second(lines[:300]))
    print(
        "Ten sentences a call:",
        words_per_second([" ".join(lines[i : i + 10]) for i in range(0, 1000, 10)]),
    )
    print("NTREX:", words_per_second([news]))
    print("NTREX x 10, as one line:", words_per_second([" ".join(lines * 10)]))


if __name__ == "__main__":
    main()
