import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ngram_reference import Reference, T

from langlib.ngram import AddK, JelinekMercer, NgramModel
from langlib.ngram.interpolation import em_step
from langlib.ngram.model import SMOOTHERS
from langlib.ngram.smoothing import kneser_ney_discounts

words = st.sampled_from(["a", "b", "c", "žltý", "extraordinary", "<unk>"])
corpora = st.lists(st.lists(words, max_size=8), min_size=1, max_size=25).filter(any)
histories = st.lists(st.one_of(words, st.just("new")), max_size=4)
HISTORIES = [[], ["pes"], ["pes", "je"], ["vlk", "vlk"], ["spi", "pes"], ["<s>"]]


@pytest.mark.parametrize(
    ("smoothing", "expected"),
    [
        ("mle", 1 / 2),
        ("add-k", (1 + 1) / (2 + 7)),
        (AddK(0.5), (1 + 0.5) / (2 + 3.5)),
        ("witten-bell", (1 + 2 * (2 + 6 / 7) / (10 + 6)) / (2 + 2)),
        (JelinekMercer([0.8, 0.6]), 0.6 / 2 + 0.4 * (0.8 * 2 / 10 + 0.2 / 7)),
        # Continuations are 1, 1, 1, 1, 2, 2; both orders use the default discounts.
        ("kneser-ney", (0.5 + 1.0 * (2 - 1 + 4 / 7) / 8) / 2),
    ],
)
def test_worked_by_hand(smoothing, expected):
    assert NgramModel(2, smoothing).fit(T).prob("spi", ["pes"]) == pytest.approx(
        expected
    )


@pytest.mark.parametrize("smoothing", SMOOTHERS)
@given(corpus=corpora, order=st.integers(1, 5), sentence=histories)
def test_agrees_with_the_formulas(smoothing, corpus, order, sentence):
    lm, reference = NgramModel(order, smoothing).fit(corpus), Reference(corpus, order)
    reference.weights = getattr(lm.smoother, "weights", None)
    tokens = [*sentence, "</s>"]
    expected = [reference.prob(smoothing, w, tokens[:i]) for i, w in enumerate(tokens)]
    assert lm.score([sentence]).probability == pytest.approx(expected, rel=1e-12)
    assert lm.prob("</s>", ["<s>", *sentence]) == pytest.approx(expected[-1], rel=1e-12)


@pytest.mark.parametrize("smoothing", SMOOTHERS)
@pytest.mark.parametrize("order", range(7))
def test_mass_is_one_on_t(smoothing, order):
    lm = NgramModel(order, smoothing).fit(T)
    for history in [*HISTORIES, ["<s>", "pes"], ["<s>", "<s>"], ["</s>"]]:
        distribution = lm.distribution(history)
        assert sorted(distribution) == lm.vocabulary
        assert math.fsum(distribution.values()) == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("smoothing", SMOOTHERS)
@given(corpus=corpora, order=st.integers(0, 4), history=histories, opens=st.booleans())
def test_distribution_is_prob_for_every_word(smoothing, corpus, order, history, opens):
    lm = NgramModel(order, smoothing).fit(corpus)
    history = ["<s>"] * opens + history
    distribution = lm.distribution(history)
    assert sum(distribution.values()) == pytest.approx(1, abs=1e-9)
    assert distribution == {w: lm.prob(w, history) for w in lm.vocabulary}
    assert smoothing == "mle" or min(distribution.values()) > 0


def test_discounts_by_hand():
    counts = np.repeat([1, 2, 3, 4, 9], [6, 3, 2, 1, 5])
    assert kneser_ney_discounts(counts) == pytest.approx([0, 0.5, 1.0, 2.0])


@pytest.mark.parametrize("counts", [[1, 2, 3, 3, 3, 4], [1, 1], [50, 70], []])
def test_discounts_that_cannot_be_estimated_get_defaults(counts):
    assert list(kneser_ney_discounts(np.array(counts))) == [0, 0.5, 1, 1.5]


def test_a_students_smoother():
    def absolute_discounting(table):
        return table.count - 0.75, 0.75 * table.sum_by_history(table.count > 0)

    lm = NgramModel(2, absolute_discounting).fit(T)
    unigram = (2 - 0.75 + 0.75 * 6 / 7) / 10
    assert lm.prob("spi", ["pes"]) == pytest.approx((0.25 + 1.5 * unigram) / 2)
    assert sum(lm.distribution(["pes"]).values()) == pytest.approx(1)
    assert "absolute_discounting" in repr(lm)


@pytest.mark.parametrize(
    ("smoother", "message"),
    [
        (lambda t: t.count, "pair"),
        (lambda t: (1, 1), "each n-gram"),
        (lambda t: (t.count, t.count), "each history"),
        (lambda t: (t.count - 2, 1), "order 1, kept is negative"),
        (lambda t: (t.count, math.nan), "reserved is negative or not finite"),
        (AddK, "not its class"),
        ("laplace", "choose from"),
    ],
)
def test_a_faulty_smoother_is_explained(smoother, message):
    with pytest.raises((TypeError, ValueError), match=message):
        NgramModel(2, smoother).fit(T)


@pytest.mark.parametrize(
    "make",
    [
        lambda: AddK(0),
        lambda: AddK(math.nan),
        lambda: JelinekMercer([0.5, 1.5]),
        lambda: JelinekMercer([0.5], held_out=T),
        lambda: JelinekMercer(held_out=[]),
        lambda: NgramModel(3, JelinekMercer([0.5])).fit(T),
    ],
)
def test_bad_settings(make):
    with pytest.raises(ValueError):
        make()


def test_em_step_by_hand():
    # Posteriors of the unigram: 0.3 / 0.4, and 0 for a word that it never saw.
    estimate = np.array([[0.1, 0.1], [0.3, 0.0]])
    weights = em_step(np.array([0.5]), estimate, np.ones((2, 2), bool))
    assert weights == pytest.approx([(0.75 + 1) / (2 + 2)])


def test_em_recovers_the_weights_that_made_the_text():
    rng = np.random.default_rng(0)
    train = [[f"w{i}" for i in rng.zipf(1.5, 8) % 200] for _ in range(60)]
    source = NgramModel(2, JelinekMercer([0.7, 0.4])).fit(train)
    held_out = [source.sample(seed=rng) for _ in range(800)]
    fitted = source.derive(smoothing=JelinekMercer(held_out=iter(held_out)))
    assert fitted.smoother.weights == pytest.approx([0.7, 0.4], abs=0.03)
    assert fitted.perplexity(held_out) <= source.perplexity(held_out)


def test_default_weights_are_the_best_for_leaving_one_token_out():
    rng = np.random.default_rng(1)
    tokens = [f"w{i}" for i in rng.zipf(1.3, 300)]
    lm = NgramModel(1, "jelinek-mercer").fit([tokens])
    others = np.array([tokens.count(t) - 1 for t in tokens] + [0]) / 300
    grid = np.linspace(0.001, 0.999, 999)[:, None]
    likelihood = np.log(grid * others + (1 - grid) / len(lm.vocabulary)).sum(axis=1)
    best = grid[np.argmax(likelihood + np.log(grid * (1 - grid))[:, 0]), 0]
    assert lm.smoother.weights == pytest.approx([best], abs=0.002)


def test_fitting_one_model_leaves_another_alone():
    smoother = JelinekMercer()
    first = NgramModel(2, smoother).fit(T)
    weights = first.smoother.weights
    NgramModel(2, smoother).fit(T * 5)
    assert (first.smoother.weights, smoother.weights) == (weights, None)
    assert first.fit(T * 5).smoother.weights != weights
