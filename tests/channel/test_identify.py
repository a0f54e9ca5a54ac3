"""The sentences in these tests are model-written."""

import math
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langlib.channel import (
    LANGUAGES,
    LanguageIdentifier,
    identify_language,
    strip_accents,
)
from langlib.channel.letters import UNIT, Profile, fold_backoff
from langlib.ngram import NgramModel

SENTENCES = {
    "en": "We are going to the mountains tomorrow",
    "sk": "Zajtra pôjdeme s deťmi do hôr, ak bude pekné počasie",
    "cs": "Zítra půjdeme s dětmi na hory, když bude hezké počasí",
    "de": "Wir gehen morgen über die große Straße",
    "tr": "Yarın çocuklarla İstanbul'a gidiyoruz, hazır mısın",
    "pl": "Jutro pojedziemy z dziećmi w góry",
    "ru": "Вчера я купил новый iPhone в Apple Store",
    "el": "Αύριο θα πάμε στο βουνό με τους φίλους",
    "ja": "明日は山に行きます",
    "hi": "हम कल पहाड़ों पर जाएंगे",
}


@pytest.mark.parametrize(("code", "text"), SENTENCES.items())
def test_case_and_the_form_of_accents_make_no_difference(code, text):
    verdict = identify_language(text)
    assert (
        next(iter(verdict))
        == code
        == next(iter(identify_language(strip_accents(text))))
    )
    for same in [text.upper(), text.title(), unicodedata.normalize("NFD", text)]:
        assert identify_language(same) == pytest.approx(verdict)


def test_accents_are_evidence_and_addresses_are_not():
    def slovak(text):
        return identify_language(text, ["sk", "cs"])["sk"]

    assert slovak("dobrý deň") > slovak("dobry den") > slovak("dobrý děn")
    assert slovak("den https://www.seznam.cz/prosim a@b.cz") == slovak("den")


@pytest.mark.parametrize("text", ["", "  ", "😀❤️ 123 !?"])
def test_no_letters_give_the_prior(text):
    assert identify_language(text, ["en", "SK"]) == {"en": 0.5, "sk": 0.5}


IDENTIFIER = LanguageIdentifier(["en", "sk", "ru"])


@given(st.lists(st.text(max_size=12) | st.text("abcž й", max_size=12), max_size=5))
def test_a_batch_matches_its_texts_one_by_one(texts):
    rows = IDENTIFIER.posteriors(texts)
    assert rows.shape == (len(texts), 3)
    for text, row in zip(texts, rows, strict=True):
        alone = IDENTIFIER.identify(text)
        assert row == pytest.approx([alone[code] for code in IDENTIFIER.languages])
        assert row.sum() == pytest.approx(1)


@given(st.lists(st.text("abcdz", min_size=1, max_size=8), min_size=1, max_size=3))
def test_the_merged_table_scores_as_each_model_does(words):
    models = [
        NgramModel(order, "witten-bell", list("abcdefghijklmnopqrstuvwxyz")).fit(
            map(list, text.split())
        )
        for order, text in [(5, "abcab abba cab dad abcdab"), (3, "bad cad add a")]
    ]
    plain = Profile.learn({"a": 1})[2:]
    profiles = {str(m.order): Profile(*fold_backoff(m), *plain) for m in models}
    [logs], [length] = LanguageIdentifier([], profiles).log_likelihoods(
        [",  ".join(words)]
    )
    assert length == sum(map(len, words)) + len(words)
    for model, log in zip(models, logs, strict=True):
        expected = math.log(10) * model.score(map(list, words)).sentence_log10.sum()
        assert log == pytest.approx(expected, abs=length * UNIT / 2)


def test_a_language_can_be_added():
    sample = (
        "toki pona li pona tawa mi sina sona ala sona e toki ni jan ale li ken toki"
    )
    mine = LanguageIdentifier(["en", "sk"], {"tok": sample})
    assert mine.best(["mi sona e toki pona", "thank you"]) == ["tok", "en"]
    assert Profile.learn(Counter(["kôň"])).letters == "ôň"


def test_a_million_characters():
    assert identify_language("dobrý deň " * 100_000, ["en", "sk"])["sk"] == 1


def test_wrong_calls_are_explained():
    assert len(LANGUAGES) >= 20
    with pytest.raises(ValueError, match=r"no language 'xx'.*Slovak"):
        identify_language("a", ["en", "xx"])
    with pytest.raises(ValueError, match="at least one"):
        identify_language("a", [])
    with pytest.raises(TypeError, match="list of codes"):
        identify_language("a", "en")
    with pytest.raises(TypeError, match="bytes"):
        identify_language(b"a", ["en"])
    with pytest.raises(TypeError, match="NoneType"):
        IDENTIFIER.best(["a", None])
    with pytest.raises(TypeError, match="list of texts"):
        IDENTIFIER.best("text")
