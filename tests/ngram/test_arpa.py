import gzip
import math
import unicodedata

import kenlm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ngram_reference import T

from langlib.ngram import NgramModel
from langlib.ngram.model import SMOOTHERS

UNIGRAMS = """\\1-grams:
-99\t<s>\t-0.30103
-0.30103\tpes
-0.60206\t</s>
-0.60206\t<unk>
"""
BIGRAM = f"""\\data\\
ngram 1=4
ngram 2=1

{UNIGRAMS}
\\2-grams:
-0.1249387\t<s> pes

\\end\\
"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="lm.arpa"):
        (tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return NgramModel.read_arpa(tmp_path / name)

    return read


@pytest.mark.parametrize(
    "dialect",
    [
        BIGRAM,
        BIGRAM.replace("\n", "\r\n"),
        BIGRAM.replace("\n", "\r"),
        BIGRAM.replace("\t", " "),
        BIGRAM.replace("\t", " \t ").replace("\n", " \n\n").replace("=", " = "),
        BIGRAM.replace("\n\n", "\n").rstrip(),
        "\ufeff" + BIGRAM,
        "My model, in the \\data\\ format\n\n" + BIGRAM,
        BIGRAM.replace("<unk>", "<UNK>").replace("-grams", "-GRAMS"),
        BIGRAM.replace("-99", "0"),
        BIGRAM.replace("-99", "-inf"),
        BIGRAM.replace("2=1", "2=2").replace("<s> pes\n", "<s> pes\n-1\t<s> <s>\n"),
    ],
)
def test_dialects(read, dialect):
    lm = read(dialect)
    assert lm.score([["pes"]]).sentence_log10 == pytest.approx([-0.727], abs=5e-4)
    for history in [[], ["<s>"], ["pes"]]:
        assert sum(lm.distribution(history).values()) == pytest.approx(1, abs=1e-6)


def test_cut_to_unigrams(read):
    lm = read(f"\\data\\\nngram 1=4\n\n{UNIGRAMS}\n\\end\\\n")
    assert lm.order == 1
    assert lm.score([["pes"]]).sentence_log10 == pytest.approx([-0.903], abs=5e-4)


def test_start_and_unknown_need_not_be_listed(read):
    bare = BIGRAM.replace("1=4", "1=2").replace("-99\t<s>\t-0.30103\n", "")
    lm = read(bare.replace("-0.60206\t<unk>\n", ""))
    assert lm.score([["pes"]]).sentence_log10 == pytest.approx([-0.727], abs=5e-4)
    assert math.log10(lm.prob("vlk")) == pytest.approx(-100)


def test_decomposed_accents(read):
    decomposed = unicodedata.normalize("NFD", "kôň")
    assert read(BIGRAM.replace("pes", decomposed)).prob("kôň") == pytest.approx(0.5)
    both = read(BIGRAM.replace("pes", decomposed).replace("<unk>", "kôň"))
    assert both.prob("kôň") == pytest.approx(0.25)
    assert sum(both.distribution().values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("\\data\\", "", 14, "not an ARPA file"),
        ("ngram 2=1", "ngram 2=x", 3, "ngram 2="),
        ("ngram 1=4", "ngram 1=999999999999", 11, "promises"),
        ("-0.30103\tpes", "-0,3\tpes", 7, "'-0,3' is not a number"),
        ("-0.30103\tpes", "0.3\tpes", 7, "0 or less"),
        ("-0.30103\tpes", "nan\tpes", 7, "0 or less"),
        ("-0.30103\tpes", "-1\tpes\tinf", 7, "back-off"),
        ("-0.60206\t<unk>", "-1\tpes", 7, "more than once"),
        ("</s>", "vlk", 11, "</s>"),
        ("<s> pes", "<s> vlk", 12, "'vlk' is not a unigram"),
        ("<s> pes", "<s>", 12, "2 word"),
        ("\\2-grams:", "\\3-grams:", 11, "2-grams"),
        ("\\end\\\n", "", 13, "cut short"),
    ],
)
def test_damage_is_named_with_its_line(read, old, new, line, problem):
    with pytest.raises(ValueError, match=f"lm.arpa, line {line}: .*{problem}"):
        read(BIGRAM.replace(old, new))


def test_other_damage(read):
    trigram = BIGRAM.replace("2=1", "2=1\nngram 3=1")
    with pytest.raises(ValueError, match=r"line 16: .*history"):
        read(trigram.replace("\\end", "\\3-grams:\n-1\tpes pes pes\n\\end"))
    with pytest.raises(ValueError, match=r"line 7: .*UTF-8"):
        read(BIGRAM.replace("pes", "kôň").encode("cp1250"))
    with pytest.raises(ValueError, match="compressed file is damaged"):
        read(gzip.compress(BIGRAM.encode())[:-20], "lm.arpa.gz")
    with pytest.raises(ValueError, match="no counts"):
        read(BIGRAM).derive(1)


@given(st.integers(0, len(BIGRAM) - 1), st.binary(max_size=3), st.integers(0, 9))
def test_any_damage_gives_a_model_or_a_line(tmp_path_factory, at, junk, cut):
    path = tmp_path_factory.getbasetemp() / "fuzz.arpa"
    path.write_bytes(BIGRAM.encode()[:at] + junk + BIGRAM.encode()[at + cut :])
    try:
        assert NgramModel.read_arpa(path).prob("pes") >= 0
    except ValueError as error:
        assert ", line " in str(error)


@pytest.mark.parametrize("order", [0, 1, 2, 3, 5])
@pytest.mark.parametrize("smoothing", SMOOTHERS)
def test_kenlm_and_our_reader_agree_with_the_model(order, smoothing, tmp_path):
    rng = np.random.default_rng(order)
    text = [[f"ž{i}" for i in rng.zipf(1.6, rng.integers(9))] for _ in range(300)]
    test = text[:50] if smoothing == "mle" else text[250:]
    lm, path = NgramModel(order, smoothing).fit(text[:250]), tmp_path / "lm.arpa"
    lm.write_arpa(path)
    ours, peer = lm.score(test), kenlm.Model(str(path))
    logs, matched, unknown = zip(
        *(row for sentence in test for row in peer.full_scores(" ".join(sentence))),
        strict=True,
    )
    assert np.log10(ours.probability) == pytest.approx(logs, abs=2e-6)
    assert (tuple(ours.matched), tuple(ours.unknown)) == (matched, unknown)
    again = NgramModel.read_arpa(path)
    assert again.order == max(order, 1)
    assert again.score(text).probability == pytest.approx(
        lm.score(text).probability, rel=1e-6, abs=0
    )
    assert sum(again.distribution(["<s>", "ž1"]).values()) == pytest.approx(1, abs=1e-6)


def test_awkward_tokens_survive_in_a_compressed_file(tmp_path):
    text = [
        [" ", "\n", "new york", "a\xa0b", "<U+0020>", "\\end\\", "-1.5", "<UNK>", "%s"]
    ]
    lm = NgramModel(3).fit(text)
    lm.write_arpa(tmp_path / "lm.arpa.gz")
    again = NgramModel.read_arpa(tmp_path / "lm.arpa.gz")
    assert again.vocabulary == lm.vocabulary
    assert again.perplexity(text) == pytest.approx(lm.perplexity(text))


def test_nothing_is_overwritten_unasked(tmp_path):
    path = tmp_path / "lm.arpa"
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        NgramModel().fit(T).write_arpa(path)
    with pytest.raises(ValueError, match="empty token"):
        NgramModel().fit([["a", ""]]).write_arpa(path, overwrite=True)
    assert path.read_text() == "mine"
    NgramModel().fit(T).write_arpa(path, overwrite=True)
    assert NgramModel.read_arpa(path).order == 3
    assert list(tmp_path.iterdir()) == [path]
