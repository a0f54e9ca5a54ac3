"""Make the tables for accents, languages and translation in `langlib/data/tables`.

Run `python -m tools.channel_tables` on Debian 12, with tesseract-ocr and
`pip install msgpack`. It downloads about 1 GB of packages.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from langlib.channel import mail, restorer_file
from langlib.channel.accents import strip_accents
from langlib.channel.identify import LANGUAGES
from langlib.channel.knowledge import COMMON_WORDS, Knowledge
from langlib.channel.letters import Profile
from langlib.channel.lexicon import Lexicon
from langlib.channel.translation import CHOICES, Model1
from langlib.data import TABLES
from langlib.data.catalogues import read_catalogue
from langlib.progress import progress
from langlib.text import tokenize
from tools.downloads import debian_files, download, download_package, word_frequencies
from tools.hunspell import inflections

CATALOGUE_SHARE = 0.1  # of each word's probability; wordfreq gives the rest
MISSPELT = 0.03  # for a counted word that the dictionary spells with other accents
LATIN_WORDS, OTHER_WORDS = 40_000, 5_000  # a script of its own needs less to go on


@cache
def messages() -> list[tuple[str, str]]:
    pairs = set()
    lines = Path(__file__).with_name("catalogues.txt").read_text().splitlines()
    for line in progress(lines, "Reading", "package"):
        for data in debian_files(
            download_package("Debian", *line.split()), "*/sk/*.mo"
        ):
            try:
                pairs.update(read_catalogue(data))
            except (ValueError, IndexError) as error:
                print(f"Skipping a catalogue of {line.split()[0]}: {error}")
    return sorted(pair for pair in pairs if not re.search("[ěřů]", pair[1]))  # Czech


def slovak() -> None:
    listed = {w: p for w, p in word_frequencies("sk").items() if w.isalpha()}
    sentences = {
        tuple(token.key for token in tokens)
        for _, text in messages()
        for tokens in mail.sentences(text)
        if sum(bool(token.typed) for token in tokens) >= 3
    }
    learnt = Knowledge.learn(sorted(sentences), set(islice(listed, COMMON_WORDS)))
    affixes, dictionary = (
        next(debian_files(download("hunspell-sk"), f"*/sk_SK.{kind}")).decode()
        for kind in ["aff", "dic"]
    )
    forms = inflections(affixes, dictionary, listed)
    spelt, frequency = Lexicon({}, forms), {}
    for word in sorted({*listed, *learnt.frequency}):
        p = (1 - CATALOGUE_SHARE) * listed.get(word, 0)
        p += CATALOGUE_SHARE * learnt.frequency.get(word, 0)
        right = spelt.words(strip_accents(word))
        frequency[word] = float(
            f"{p * MISSPELT ** bool(right and word not in right):.1e}"
        )
    frequency = dict(sorted(frequency.items(), key=lambda item: -item[1]))
    frequency |= rare_words(Lexicon(frequency, forms), frequency)
    knowledge = learnt._replace(frequency=frequency, inflections=forms)
    restorer_file.write(TABLES / "slovak.npz", knowledge, overwrite=True)


def rare_words(lexicon: Lexicon, counted: dict[str, float]) -> dict[str, float]:
    """From Tesseract's list, which has no counts: names, and forms that are in use."""
    [packed] = debian_files(download("tesseract-slk"), "*/slk.traineddata")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "data").write_bytes(packed)
        for command in [
            "combine_tessdata -u data slk.",
            "dawg2wordlist slk.lstm-unicharset slk.lstm-word-dawg words",
        ]:
            subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        listed = Path(folder, "words").read_text("utf-8").lower().split()
    rare = {}
    for word in sorted(set(filter(str.isalpha, listed)) - counted.keys()):
        known = lexicon.words(strip_accents(word))
        if not known:
            rare[word] = 3e-8 if word.isascii() else 9e-8
        elif word in known and len(known) > 1:
            rare[word] = 2e-7
    return rare


def english() -> None:
    frequency: dict[str, Any] = Counter()
    for word, p in word_frequencies("en").items():
        for part in filter(str.isalpha, word.split("'")):
            frequency[part] += p
    words = sorted(frequency, key=lambda word: -frequency[word])[:20_000]
    np.savez_compressed(
        TABLES / "english-words.npz",
        words=_text(words),
        frequency=np.array([frequency[word] for word in words], np.float32),
    )


def languages() -> None:
    arrays: dict[str, Any] = {}
    for code in progress(LANGUAGES, "Learning", "language"):
        listed = word_frequencies({"hr": "sh"}.get(code, code))
        words = [word for word in listed if not re.search(r"\d", word)]
        is_latin = strip_accents(words[0]).isascii()
        words = [word for word in words if is_latin or not re.search("[a-z]", word)]
        chosen = words[: LATIN_WORDS if is_latin else OTHER_WORDS]
        profile = Profile.learn({word: listed[word] for word in chosen})
        profile = profile._replace(ngrams=np.diff(profile.ngrams, prepend=np.int32(0)))
        arrays |= {f"{code}.{name}": part for name, part in profile._asdict().items()}
    np.savez_compressed(TABLES / "languages.npz", **arrays)


def translation() -> None:
    pairs = [(tokenize(english), tokenize(other)) for english, other in messages()]
    model = Model1().fit(p for p in pairs if all(0 < len(side) <= 25 for side in p))
    entries = [
        (f, e, model.table[f][e], counts[e])
        for f, counts in model.counts.items()
        for e in sorted(counts, key=counts.__getitem__)[-CHOICES:]
        if counts[e] >= max(0.4, 0.02 * sum(counts.values()))
    ]
    words = sorted({word for entry in entries for word in entry[:2]})
    number = {word: i for i, word in enumerate(words)}
    np.savez_compressed(
        TABLES / "english-slovak.npz",
        words=_text(words),
        foreign=np.array([number[entry[0]] for entry in entries], np.int32),
        english=np.array([number[entry[1]] for entry in entries], np.int32),
        t=np.array([entry[2] for entry in entries], np.float16),
        counts=np.array([entry[3] for entry in entries], np.float16),
    )


def _text(words: list[str]) -> Any:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


if __name__ == "__main__":
    makers = {each.__name__: each for each in [slovak, english, languages, translation]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=makers, nargs="+", default=list(makers))
    for name in parser.parse_args().only:
        makers[name]()
