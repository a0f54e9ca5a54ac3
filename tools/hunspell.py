"""Turn a Hunspell dictionary into stems and endings, with a weight for each."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from langlib.channel.accents import strip_accents
from langlib.channel.lexicon import Inflections

Paradigm = tuple[tuple[str, str], ...]
"""Each ending, with its role: the rule's flag and its grammatical tags."""

CUTOFF = 1e-6  # wordfreq lists no rarer word


class Rule(NamedTuple):
    strip: str
    add: str
    condition: re.Pattern[str]
    role: str


def read_rules(affixes: str) -> dict[tuple[str, str], list[Rule]]:
    rules = defaultdict(list)
    for line in affixes.splitlines():
        fields = line.partition("#")[0].split()
        if len(fields) >= 5 and fields[0] in ("PFX", "SFX"):
            kind, flag, strip, add, condition, *tags = fields
            strip, add = (text.removeprefix("0") for text in [strip, add])
            role = " ".join([flag, *tags])
            rules[kind, flag].append(
                Rule(strip, add, re.compile(f"{condition}$"), role)
            )
    return rules


def entries(affixes: str, dictionary: str) -> Iterator[tuple[str, Paradigm, bool]]:
    """Each stem, its paradigm, and whether a prefix made it."""
    rules = read_rules(affixes)
    for line in filter(str.strip, dictionary.splitlines()[1:]):
        word, _, flags = line.split()[0].partition("/")
        if not (word := word.lower()).isalpha():
            continue
        forms = {(word, flags[:1])} | {
            (word.removesuffix(rule.strip) + rule.add, rule.role)
            for flag in flags
            for rule in rules["SFX", flag]
            if word.endswith(rule.strip) and rule.condition.search(word)
        }
        stem = os.path.commonprefix([form for form, _ in forms])  # noqa: RUF071
        paradigm = tuple(sorted((form[len(stem) :], role) for form, role in forms))
        yield stem, paradigm, False
        for flag in flags:
            yield from ((r.add + stem, paradigm, True) for r in rules["PFX", flag])


def inflections(
    affixes: str, dictionary: str, frequency: Mapping[str, float]
) -> Inflections:
    """Fit frequency(form) = weight of its stem x weight of its role, by EM."""
    listed = sorted(
        set(entries(affixes, dictionary)), key=lambda e: (strip_accents(e[0]), e)
    )
    numbers: dict[str, dict[object, int]] = defaultdict(dict)

    def number(kind: str, thing: object) -> int:
        return numbers[kind].setdefault(thing, len(numbers[kind]))

    stem, role, form, seen = np.array(
        [
            (
                i,
                number("role", role),
                number("form", w := text + end),
                frequency.get(w, 0),
            )
            for i, (text, paradigm, _) in enumerate(listed)
            for end, role in paradigm
        ]
    ).T
    stem, role, form = (column.astype(int) for column in [stem, role, form])
    seen = np.sqrt(seen / CUTOFF)  # or a few very common words would decide the roles
    pseudo = np.array([0.01 if prefixed else 0.2 for *_, prefixed in listed])
    stems, roles = np.ones(len(listed)), np.ones(role.max() + 1)
    for _ in range(10):
        expected = stems[stem] * roles[role]
        share = seen * expected / np.bincount(form, expected)[form]
        roles = (np.bincount(role, share) + 0.1) / (np.bincount(role, stems[stem]) + 1)
        roles /= roles[role].mean()
        stems = (np.bincount(stem, share) + pseudo) / (
            np.bincount(stem, roles[role]) + 1
        )

    endings: dict[tuple[int, str], float] = defaultdict(float)
    for paradigm in dict.fromkeys(paradigm for _, paradigm, _ in listed):
        for end, name in paradigm:
            endings[number("paradigm", paradigm), end] += roles[number("role", name)]
    return Inflections(
        [text for text, *_ in listed],
        CUTOFF * 2 ** np.log2(stems).round(),  # rounded, so that it compresses
        np.array([number("paradigm", p) for _, p, _ in listed], np.int32),
        [end for _, end in endings],
        2 ** np.log2(list(endings.values())).round(1),
        np.array([paradigm for paradigm, _ in endings], np.int32),
    )
