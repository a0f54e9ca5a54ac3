import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from langlib.wordlearning import (
    BayesianLearner,
    Corpus,
    Fazly,
    ProposeButVerify,
    Pursuit,
    SiskindLearner,
    exposures_needed,
    learning_curve,
    score,
)
from langlib.wordlearning.assignments import cheapest
from langlib.wordlearning.expressions import symbols

LEARNERS = [SiskindLearner, BayesianLearner, Fazly, ProposeButVerify, Pursuit]


def test_john_took_the_ball():
    learner = SiskindLearner()
    learner.assume("John", ["John"], ["John", "ball"])
    learner.assume("took", ["CAUSE"], ["CAUSE", "WANT", "GO", "TO", "arm"])
    learner.assume("the", [], ["WANT", "arm"])
    learner.assume("ball", ["ball"], ["ball", "arm"])
    explanation = learner.observe(
        ["John", "took", "the", "ball"],
        [
            "CAUSE(John, GO(ball, TO(John)))",
            "WANT(John, ball)",
            "CAUSE(John, GO(PART-OF(LEFT(arm), John), TO(ball)))",
        ],
    )
    assert [row[:4] for row in learner.table().rows] == [
        ("John", "John", "John", "John"),
        ("took", "CAUSE, GO, TO", "CAUSE, GO, TO", "CAUSE(x, GO(y, TO(x)))"),
        ("the", "none", "none", "⊥"),
        ("ball", "ball", "ball", "ball"),
    ]
    assert learner.lexicon()["the"] == ["⊥"]
    assert explanation.steps[0] == ("1", "Not WANT(John, ball): it lacks CAUSE.")
    assert "no word can give LEFT, PART-OF" in explanation.steps[1][1]
    assert {rule for rule, _ in explanation.steps} == set("123456")


@settings(max_examples=12)
@given(
    st.integers(0, 1000),
    st.sampled_from([10, 50]),
    st.sets(st.integers(1, 6), max_size=1),
)
def test_the_truth_stays_between_necessary_and_possible(seed, inventory, off):
    corpus = Corpus(25, uncertainty=5, symbols=inventory, seed=seed)
    truth, learner = dict(corpus.senses), SiskindLearner(rules={1, 2, 3, 4, 5, 6} - off)
    for words, meanings in itertools.islice(corpus, 120):
        learner.observe(words, meanings)
        for word in words:
            [sense] = learner.senses[word]
            bits = sum({learner.inventory[symbol] for symbol in symbols(truth[word])})
            assert not sense.necessary & ~bits and not bits & ~sense.possible
            assert sense.expressions is None or truth[word] in sense.expressions
    assert score(learner.lexicon(), corpus.lexicon()).false == 0


@pytest.mark.parametrize("make", [SiskindLearner, BayesianLearner])
def test_whole_expressions_are_learnt_through_noise_and_homonymy(make):
    corpus = Corpus(80, noise=0.1, homonymy=1.25, seed=7)
    *_, last = learning_curve(make(), corpus, 3000, until=0.85)
    assert last.limit >= last.recall >= 0.85 and last.precision > 0.85


def test_a_second_sense_is_kept_and_noise_is_not():
    learner = SiskindLearner()
    for meaning in ["BANK", "SHORE", "CAT", "BANK", "SHORE", "BANK", "SHORE"]:
        explanation = learner.observe(["bank"], [meaning])
        assert bool(explanation.new_senses) == (learner.heard in (2, 3))
    assert learner.lexicon() == {"bank": ["BANK", "SHORE"]}
    for i in range(20):
        learner.observe(["bank"], [f"NOISE{i}"])
    assert len(learner.senses["bank"]) == 2 + learner.spare


def test_periodic_pruning_and_a_single_sense():
    forgetful, stubborn = (
        SiskindLearner(freeze=2, prune_every=3),
        SiskindLearner(split=False),
    )
    for meaning in ["A", "A", "B"]:
        forgetful.observe(["w"], [meaning])
        explanation = stubborn.observe(["w"], [meaning])
    assert len(forgetful.senses["w"]) == 1 and "Ignored" in repr(explanation)


@given(
    st.lists(
        st.lists(st.integers(0, 9), min_size=1, max_size=3), min_size=1, max_size=4
    )
)
def test_assignments_come_cheapest_first_and_once_each(costs):
    menu = [[(cost, i) for i, cost in enumerate(sorted(each))] for each in costs]
    found = list(cheapest([menu]))
    assert [cost for cost, *_ in found] == sorted(map(sum, itertools.product(*costs)))
    assert len({picks for *_, picks in found}) == len(found)


def test_a_bayesian_update_by_hand():
    learner = BayesianLearner(noise=0.5)
    learner.observe(["w"], ["A", "F(B)"])
    # Noise weighs 2, A weighs 0.3, and F(B) weighs 0.09.
    assert learner.counts["w"] == pytest.approx(
        {("A",): 0.3 / 2.39, ("F", ("B",)): 0.09 / 2.39}
    )


def test_a_copied_argument_counts_for_the_reading_that_predicts_it():
    learner = BayesianLearner()
    for name in ["John", "ball", "Mary"] * 3:
        learner.observe([name], [name])
    for name in ["John", "Mary"] * 10:
        learner.observe(
            [name, "took", "ball"], [f"CAUSE({name}, GO(ball, TO({name})))"]
        )
    assert learner.lexicon()["took"] == ["CAUSE(x, GO(y, TO(x)))"]


def test_fazly_by_hand():
    learner = Fazly(smoothing=0.5, symbols=2)
    learner.observe(["a", "b"], ["A"])
    learner.observe(["a", "c"], ["A"])  # P(A | a) = 2/3 and P(A | c) = 1/2
    assert learner.links["a"]["A"] == pytest.approx(1 / 2 + 4 / 7)


@pytest.mark.parametrize("make", LEARNERS)
def test_each_learner_finds_what_is_always_there(make):
    learner = make()
    for i in range(60):
        word, other = "ab"[i % 2], f"OTHER{i % 3}"
        learner.observe([word], [word.upper(), other][: 1 + (i % 5 == 0)])
    assert learner.lexicon() == {"a": ["A"], "b": ["B"]}


@pytest.mark.parametrize("make", LEARNERS)
def test_a_huge_utterance_ends_and_a_bad_one_is_refused(make):
    learner = make()
    for _ in range(3):
        learner.observe(["a"], ["a"])
        learner.observe(["f"] * 2, ["f(a)"])
        learner.observe(["f"], ["f(" + ", ".join(["a"] * 900) + ")"])
        learner.observe(["a", "f"] * 50, ["f(a, " * 90 + "a" + ")" * 90])
    with pytest.raises(TypeError, match="two lists"):
        learner.observe("John ran", ["RUN(John)"])
    with pytest.raises(ValueError, match="variable x"):
        learner.observe(["ran"], ["RUN(x)"])
    with pytest.raises(ValueError, match="1 to 100 words"):
        learner.observe([], ["A"])


def test_scores_count_false_senses():
    found = score({"a": ["A", "B"], "c": ["C"]}, {"a": ["A"], "b": ["B"]})
    assert found == (1, 2, 1) and found.f_score == 0.4
    needed = list(exposures_needed(SiskindLearner(), Corpus(30), 300))
    assert len(needed) > 25 and all(hearings >= 1 for _, hearings in needed)
