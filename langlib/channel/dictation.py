"""Dictation through a simulated ear, which confuses phonemes of the same kind."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from langlib.channel.lattice import Edge
from langlib.ngram.corpus import token_list

KINDS = (
    "P T K, B D G, F TH S SH CH HH, V DH Z ZH JH, M N NG, L R W Y, "
    "IY IH EY EH AE, AH ER AA AO, UW UH OW, AY AW OY"
)
ALIKE = {p: kind.split() for kind in KINDS.split(",") for p in kind.split()}
PAUSE = "|"


class Ear:
    """With probability `noise`, it hears a phoneme as another of its kind."""

    def __init__(self, dictionary: Iterable[tuple[str, Sequence[str]]]) -> None:
        self.sounds: dict[str, list[Sequence[str]]] = defaultdict(list)
        self._by_outline = defaultdict(list)
        for word, phonemes in dictionary:
            self.sounds[word].append(phonemes)
            self._by_outline[_outline(phonemes)].append((word, phonemes))
        self.sounds = dict(self.sounds)
        self._longest = max(map(len, self._by_outline))

    def hear(
        self, words: Sequence[str], noise: float, *, pauses: bool = True, seed: int = 0
    ) -> list[str]:
        """The phonemes heard, with a PAUSE after each word if the speaker makes one."""
        if missing := [word for word in token_list(words) if word not in self.sounds]:
            raise ValueError(f"The dictionary has no {missing}.")
        rng, heard = np.random.default_rng(seed), []
        for word in words:
            for said in self.sounds[word][rng.integers(len(self.sounds[word]))]:
                others = [p for p in ALIKE[said] if p != said]
                mistake = others[rng.integers(len(others))]
                heard.append(mistake if rng.random() < _checked(noise) else said)
            heard += [PAUSE] * pauses
        return heard

    def candidates(self, heard: Sequence[str], noise: float) -> dict[str, float]:
        """P(these phonemes | word), for every word that could have been heard so."""
        slips = [_checked(noise) / (len(ALIKE[p]) - 1) for p in _known(heard)]
        found: dict[str, float] = defaultdict(float)
        for word, said in self._by_outline.get(_outline(heard), ()):
            sounds = zip(said, heard, slips, strict=True)
            p = math.prod(1 - noise if s == h else slip for s, h, slip in sounds)
            found[word] += p / len(self.sounds[word])
        return {word: p for word, p in found.items() if p}

    def lattice(self, heard: Sequence[str], noise: float) -> list[Edge]:
        """Without pauses, a word may start and end anywhere."""
        if PAUSE in heard:
            runs = [list(run) for gap, run in groupby(heard, PAUSE.__eq__) if not gap]
            spans = [(i, i + 1, run) for i, run in enumerate(runs)]
        else:
            spans = [
                (start, end, list(heard[start:end]))
                for end in range(1, len(heard) + 1)
                for start in range(max(end - self._longest, 0), end)
            ]
        edges = [
            Edge(start, end, word, math.log(p))
            for start, end, sounds in spans
            for word, p in self.candidates(sounds, noise).items()
        ]
        if spans and not any(edge.end == spans[-1][1] for edge in edges):
            raise ValueError("No word of the dictionary can end these sounds.")
        return edges


def _outline(phonemes: Sequence[str]) -> tuple[str, ...]:
    """What no slip of the ear can change: the kind of each phoneme."""
    return tuple([ALIKE[p][0] for p in phonemes])


def _known(phonemes: Sequence[str]) -> Sequence[str]:
    if strange := sorted(set(phonemes) - ALIKE.keys()):
        raise ValueError(f"{strange} are not phonemes: choose from {list(ALIKE)}.")
    return phonemes


def _checked(noise: float) -> float:
    if not 0 <= noise < 1:
        raise ValueError(f"noise must be at least 0 and below 1, not {noise}.")
    return noise
