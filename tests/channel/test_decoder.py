import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from langlib.channel.decoder import decode, decode_lattices
from langlib.channel.lattice import Edge
from langlib.ngram import NgramModel

TEXT = [list(word) for word in ["abca", "abba", "cab", "a", "bcbc", "aab"]]


def every_path(lattice, position=0):
    if position == max(edge.end for edge in lattice):
        yield []
    for i, edge in enumerate(lattice):
        if edge.start == position:
            yield from ([i, *rest] for rest in every_path(lattice, edge.end))


def random_lattice(rng):
    length = rng.integers(1, 5)
    spans = [(i, i + 1) for i in range(length)]
    spans += [sorted(rng.choice(length + 1, 2, replace=False)) for _ in range(6)]
    tokens = ["a", "b", "c", "z", ""]
    return [Edge(*span, str(rng.choice(tokens)), rng.normal()) for span in spans]


@given(st.integers(0, 4), st.integers(0, 1000))
def test_everything_matches_enumeration(order, seed):
    rng, lm = np.random.default_rng(seed), NgramModel(order).fit(TEXT)
    lattices = [random_lattice(rng) for _ in range(3)]
    for lattice, found in zip(
        lattices, decode_lattices(lattices, lm, 200), strict=True
    ):
        paths = list(every_path(lattice))
        texts = [[lattice[i].token for i in p if lattice[i].token] for p in paths]
        joint = 10 ** lm.score(texts).sentence_log10
        joint *= [math.exp(sum(lattice[i].log_likelihood for i in p)) for p in paths]
        posterior = joint / joint.sum()
        assert found.log_evidence == pytest.approx(math.log(joint.sum()))
        assert found.best == texts[posterior.argmax()]
        listed = found.paths(len(paths) + 1)
        assert [p.posterior for p in listed] == pytest.approx(sorted(posterior)[::-1])
        assert sorted(p.tokens for p in listed) == sorted(texts)
        for i, (_, chance) in enumerate(found.posteriors()):
            assert chance == pytest.approx(posterior[[i in p for p in paths]].sum())


def test_a_later_word_overrules_the_likelihood():
    lm = NgramModel(2, "mle").fit([["a", "x"], ["b", "y"], ["b", "x"], ["b", "y"]])
    channel = {1: {"a": 0.6, "b": 0.1}, 2: {"x": 0.1, "y": 0.9}}.get
    # a x: 1/4 * .6 * .1 = .015; b x: 1/4 * .1 * .1 = .0025; b y: 1/2 * .1 * .9 = .045
    assert decode([1, 2], channel, lm).paths() == [
        (["b", "y"], pytest.approx(0.72)),
        (["a", "x"], pytest.approx(0.24)),
        (["b", "x"], pytest.approx(0.04)),
    ]
    assert decode([1, 2], channel, lm, beam=1).best == ["a", "x"]


def test_an_empty_signal_has_the_empty_reading():
    assert decode([], dict, NgramModel().fit(TEXT)).paths() == [([], 1)]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({}, "no token that could make 'x'"),
        ({"a": -1}, "negative"),
        ({"a": math.nan}, "not finite"),
        (["a"], "must return a dict"),
        ({"z": 1}, "Is it smoothed"),
    ],
)
def test_a_bad_channel_is_named(answer, message):
    with pytest.raises((TypeError, ValueError), match=message):
        decode("xx", lambda _: answer, NgramModel(2, "mle").fit(TEXT))


@pytest.mark.parametrize(
    ("edge", "message"),
    [
        (Edge(1, 2, "a", 0), "gap"),
        (Edge(1, 1, "a", 0), "end after"),
        (Edge(0, 10**9, "a", 0), "Cut the signal"),
    ],
)
def test_a_bad_lattice_is_named(edge, message):
    with pytest.raises(ValueError, match=message):
        next(decode_lattices([[edge]], NgramModel().fit(TEXT)))


@pytest.mark.parametrize("order", [1, 2, 3, 4])
@pytest.mark.parametrize("smoothing", ["kneser-ney", "witten-bell"])
def test_counted_windows_give_the_same_model_as_the_text(order, smoothing):
    words = ["<s>", "</s>", "a", "b", "c"]
    padded = [[0] * (order - 1) + [*map(words.index, s), 1] for s in TEXT]
    counts = Counter(
        tuple(s[i : i + order]) for s in padded for i in range(len(s) - order + 1)
    )
    windows, times = np.array(list(counts)), np.array(list(counts.values()))
    counted = NgramModel(order, smoothing).fit_windows(words, windows, times)
    test = [list("abcz"), list("cc"), list("abba")]
    expected = NgramModel(order, smoothing).fit(TEXT).score(test).probability
    assert counted.score(test).probability == pytest.approx(expected)
