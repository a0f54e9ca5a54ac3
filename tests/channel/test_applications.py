import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import edit_distance as nltk_distance
from nltk.translate import AlignedSent, IBMModel1

from langlib.channel import decode_lattices, error_rate
from langlib.channel.dictation import ALIKE, Ear
from langlib.channel.digits import WordRecognizer
from langlib.channel.ocr import Typewriter
from langlib.channel.scoring import edit_distance, overlap
from langlib.channel.translation import NULL, Model1
from langlib.data.speech import pronunciations, spoken_digits
from langlib.ngram import NgramModel


def best(lattice, model):
    return next(decode_lattices([lattice], model)).best


@given(st.text("abc", max_size=7), st.text("abc", max_size=7))
def test_edit_distance_matches_nltk(a, b):
    assert edit_distance(a, b) == nltk_distance(a, b)


def test_scores_by_hand():
    assert error_rate(["kitten", "ab"], ["sitting", "ab"]) == 3 / 8
    assert overlap(["abc"], ["abdc"]) == {"words": 6 / 7, "word pairs": 2 / 5}


@given(
    st.text("abcmw il", min_size=3, max_size=12).filter(str.strip), st.integers(0, 99)
)
def test_a_clean_scan_is_cut_and_read_exactly(text, seed):
    typewriter, flat = Typewriter(), NgramModel(0).fit([list(Typewriter().alphabet)])
    assert (
        "".join(best(typewriter.lattice(typewriter.scan(text, 0.02, seed)), flat))
        == text
    )


def test_the_typewriter_names_what_it_lacks():
    with pytest.raises(ValueError, match="no \\['Q'\\]"):
        Typewriter().scan("Q", 0)
    with pytest.raises(ValueError, match="20 pixels high"):
        Typewriter().cut(np.zeros((5, 50)))


WORDS = {
    "ice": "AY S",
    "cream": "K R IY M",
    "i": "AY",
    "scream": "S K R IY M",
    "eye": "AY",
}
EAR = Ear((word, sounds.split()) for word, sounds in WORDS.items())


def test_the_prior_finds_the_words_in_unbroken_speech():
    lattice = EAR.lattice(EAR.hear(["ice", "cream"], 0.3, pauses=False), 0.3)
    for meant in [["i", "scream"], ["ice", "cream"]]:
        assert best(lattice, NgramModel(2).fit([meant] * 3)) == meant
    with pytest.raises(ValueError, match="dictionary has no"):
        EAR.hear(["cone"], 0)


def test_the_ear_hears_as_often_as_its_likelihood_says():
    sounds = list(itertools.product(ALIKE["AY"], ALIKE["S"]))
    chances = [EAR.candidates(heard, 0.4)["ice"] for heard in sounds]
    heard = [tuple(EAR.hear(["ice"], 0.4, pauses=False, seed=s)) for s in range(3000)]
    assert sum(chances) == pytest.approx(1)
    assert [heard.count(s) / 3000 for s in sounds] == pytest.approx(chances, abs=0.025)
    assert ("read", ("R", "EH", "D")) in pronunciations()


def test_held_out_digits_are_recognised():
    recordings, digits = spoken_digits()
    recognizer = WordRecognizer().fit(recordings[:2100], digits[:2100])
    assert (
        np.mean(recognizer.recognize(recordings[2400:]) == digits[2400:].astype(str))
        > 0.95
    )
    with pytest.raises(ValueError, match="list of recordings"):
        recognizer.recognize(recordings[0])


PAIRS = [
    ("black dog", "čierny pes"),
    ("dog sleeps", "pes spí"),
    ("the cat sleeps", "mačka spí"),
]
PAIRS = [(e.split(), f.split()) for e, f in PAIRS]


def test_one_round_of_model_1_by_hand():
    # Dog gets a third of čierny, of spí, and of each pes.
    assert Model1(rounds=1).fit(PAIRS).table["pes"]["dog"] == pytest.approx(1 / 2)


def test_model_1_matches_nltk():
    ours, theirs = (
        Model1(7).fit(PAIRS),
        IBMModel1([AlignedSent(f, e) for e, f in PAIRS], 7),
    )
    for f, row in ours.table.items():
        for e, t in row.items():
            assert t == pytest.approx(
                theirs.translation_table[f][None if e == NULL else e]
            )
    assert ours.alignment(*PAIRS[0]).argmax(axis=1).tolist() == [1, 2]


def test_the_shipped_table_translates_and_the_prior_adds_an_article():
    english = NgramModel(2).fit(
        [["open", "the", "file"], ["close", "the", "window"]] * 9
    )
    sentences = [["otvoriť", "okno"], ["xyzzy"], []]
    translated = Model1.slovak().translate(sentences, english)
    assert translated == [["open", "the", "window"], ["xyzzy"], []]
