"""The Slovak in these tests is model-written."""

import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from langlib.channel import Restorer, restore_diacritics, strip_accents
from langlib.channel.lexicon import Inflections, Lexicon

FRENCH = "Il a mangé à la maison. Elle a été à la côte. Il a marché à côté du marché. "


def nfd(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    "text",
    [
        "Ďakujem za správu.",
        "ĎAKUJEM, pozri https://example.org/skola",
        "Príď\r\n\tzajtra  večer,\u00a0prosím 😀",
        "Píšte na skola@skola.sk alebo otvorte stránku www.skola.sk/ziaci.",
        "Súbor sprava.pdf je v /home/skola/ziaci alebo v C:\\skola\\ziaci",
        "Použi `dlzka` alebo pocet_ziakov, nie pocetZiakov ani #skola",
        "Môj kód:\n```\nfor ziak in skola\n```\ndlzka = cislo + 1\nĎakujem",
        '<p class="skola">Ďakujem</p>',
        "Písal mi: I saw a sale on the site, so do not be late. Už je preč.",
        "Je to veľká škola. Tá žena je veľmi pekná.",
        '<p>Dobrý deň</p><a class="velke tlacidlo">Ďakujem</a><pre>\ncislo\n</pre>',
        "Dobrý deň,&nbsp;ďakujem.&nbsp;Pozri(`a_b skola`) a [návod](navod)",
        "Píšte na WWW.SKOLA.SK\nSELECT meno, cislo FROM ziaci\nPrídem 2.októbra",
        "Москва je veľké mesto",
        "",
    ],
)
def test_it_restores_prose_and_nothing_else(text):
    assert restore_diacritics(strip_accents(text)) == text
    assert restore_diacritics(text) == text
    assert restore_diacritics(nfd(text)) == nfd(text)


def test_typed_accents_stay_and_the_rest_are_added():
    assert restore_diacritics("Ďakujem za spravu, môzes") == "Ďakujem za správu, môžeš"
    assert restore_diacritics(nfd("Ďakujem za spravu.")) == nfd("Ďakujem za správu.")
    assert restore_diacritics("Môj sud je prázdny.") == "Môj sud je prázdny."


PIECES = ["sud", "ZLTY", "Kon", "ma", "the", "xqzat", "ô", "İ", "ß", "ı", "ǆ", "ł", "й"]
PIECES += ["\u030c", "\u0301", " ", " ", "\n", ".", "`", "<", "@", "1", "\0", "\u212a"]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join))
def test_stripping_the_output_gives_the_stripped_input(text):
    restored = restore_diacritics(text)
    assert strip_accents(restored) == strip_accents(text)
    remaining = iter(nfd(restored))
    assert all(character in remaining for character in nfd(text))


@pytest.mark.parametrize("piece", ["a", "a.b", " ", "\n>", "/a", "😀 "])
def test_a_line_of_a_million_characters(piece):
    line = piece * (10**6 // len(piece))
    assert restore_diacritics(f"{line} dakujem").endswith(" ďakujem")


def test_doubts_have_places_and_probabilities():
    text = "Dakujem, mam ta rad"
    doubts = Restorer.slovak().doubts(text, below=1)
    assert all(text[d.start : d.end] == d.typed for d in doubts)
    assert all(sum(d.alternatives.values()) == pytest.approx(1) for d in doubts)
    assert {"rad", "rád"} <= doubts[-1].alternatives.keys()
    coin = Restorer().fit("sud. súd.")
    assert coin.restore("Sud", mark_doubts=True) in [
        "{Sud 50%|Súd 50%}",
        "{Súd 50%|Sud 50%}",
    ]


def test_it_learns_another_language_and_survives_a_file(tmp_path):
    french = Restorer().fit([FRENCH] * 5)
    french.save(tmp_path / "fr.npz")
    for restorer in [french, Restorer.load(tmp_path / "fr.npz")]:
        assert restorer.restore("Elle a mange a la cote.") == "Elle a mangé à la côte."
    with pytest.raises(FileExistsError, match="overwrite"):
        french.save(tmp_path / "fr.npz")


def test_adapting_learns_names_and_leaves_the_original(tmp_path):
    mail = ["Píše pán Zuzúrák.", "Dakujem, pisal mi pan Zuzurak, ze nemoze prist."] * 3
    Restorer.slovak().adapt(mail).save(tmp_path / "mine.npz")
    mine = Restorer.load(tmp_path / "mine.npz")
    assert mine.restore("Dakujem, pan Zuzurak") == "Ďakujem, pán Zuzúrák"
    assert "Zuzúrák" not in restore_diacritics("Dakujem, pan Zuzurak")


def test_a_damaged_file_is_named(tmp_path):
    path, rng = tmp_path / "fr.npz", np.random.default_rng(0)
    Restorer().fit(FRENCH).save(path)
    whole, arrays = path.read_bytes(), dict(np.load(path))
    for damaged in [
        b"",
        b"hello",
        whole[:-40],
        whole[:900] + rng.bytes(400) + whole[1300:],
    ]:
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match=r"fr\.npz is damaged"):
            Restorer.load(path)
    for change, message in [
        ({"format": 2}, "upgrade"),
        ({"word_rows": arrays["word_rows"] + 999}, "do not match"),
        ({"frequency": -arrays["frequency"]}, "negative"),
        ({"stems": np.array([print], object)}, "damaged"),
    ]:
        np.savez(path, **arrays | change)
        with pytest.raises(ValueError, match=message):
            Restorer.load(path)


def test_wrong_calls_are_explained():
    with pytest.raises(TypeError, match=r"bytes\. Decode"):
        restore_diacritics(b"skola")
    with pytest.raises(ValueError, match="Call fit"):
        Restorer().restore("a")
    with pytest.raises(ValueError, match="no words"):
        Restorer().fit("1 2 3")
    with pytest.raises(ValueError, match="adapt"):
        Restorer.slovak().fit("a")


def test_stems_take_only_their_own_endings():
    weights = np.array([1e-8, 2e-8]), np.array([1, 2, 3])
    forms = Inflections(
        ["sud", "súd"],
        weights[0],
        np.arange(2),
        ["y", "y", "iť"],
        weights[1],
        np.array([0, 1, 1]),
    )
    lexicon = Lexicon({"súdy": 0.5}, forms)
    assert lexicon.words("sudy") == pytest.approx({"sudy": 1e-8, "súdy": 0.5 + 4e-8})
    assert lexicon.words("sudit") == pytest.approx({"súdiť": 6e-8})
    assert lexicon.words("sud") == {}
