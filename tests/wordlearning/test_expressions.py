import itertools
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langlib.wordlearning import (
    Corpus,
    compose,
    draw,
    fragments,
    parse,
    read_utterances,
    reconstruct,
    write,
)
from langlib.wordlearning.composition import Budget, derivations
from langlib.wordlearning.expressions import match, subtrees, symbols

TREES = st.recursive(
    st.sampled_from([("a",), ("b",)]),
    lambda below: st.builds(
        lambda head, parts: (head, *parts),
        st.sampled_from("fg"),
        st.lists(below, min_size=1, max_size=2),
    ),
    max_leaves=4,
)


def written(expressions):
    return set(map(write, expressions))


def test_variables_are_renamed_in_order():
    assert write(parse(" CAUSE( z,GO(x9 ,TO(z)))")) == "CAUSE(x, GO(y, TO(x)))"
    assert write(parse("f(x7, x8, x9, y)")) == "f(x, y, z, x4)"
    assert write(parse("⊥")) == "⊥"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("GO(John", r'"," or "\)" at character 8'),
        ("GO(John,)", "symbol at character 9"),
        ("GO()", "symbol at character 4"),
        ("GO(John))", "end at character 9"),
        ("GO(John Mary)", "at character 9"),
        ("", "symbol at character 1"),
        ("x", "lone variable"),
        ("f(" * 500 + "a" + ")" * 500, "100 levels"),
        ("f(" + "a," * 2000 + "a)", "1,000 symbols"),
    ],
)
def test_a_syntax_error_names_its_place(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


def test_composition_by_hand():
    took = ["John", "CAUSE(x, GO(y, TO(x)))", "⊥", "ball"]
    assert written(compose(list(map(parse, took)))) == {
        "CAUSE(John, GO(ball, TO(John)))",
        "CAUSE(ball, GO(John, TO(ball)))",
    }
    assert compose(["John", "Mary"]) == set() != compose(["John", "RUN(x)"])
    with pytest.raises(ValueError, match="at most 8"):
        compose([parse("f(x)")] * 20 + [parse("a")])


def test_the_candidates_for_lifted():
    one, other = "CAUSE(John, GO(ball, UP))", "CAUSE(Mary, GO(block, UP))"
    assert written(fragments(parse(one)) & fragments(parse(other))) == {
        "UP",
        "GO(x, y)",
        "GO(x, UP)",
        "CAUSE(x, y)",
        "CAUSE(x, GO(y, z))",
        "CAUSE(x, GO(y, UP))",
    }


@given(TREES)
def test_fragments_match_and_reconstruct(tree):
    everything = fragments(tree)
    for fragment in everything:
        assert parse(write(fragment)) == fragment
        assert any(match(fragment, part) is not None for part in subtrees(tree))
        wanted = set(symbols(fragment))
        assert reconstruct(tree, wanted) == {
            f for f in everything if set(symbols(f)) == wanted
        }


@given(TREES)
def test_the_search_from_the_top_agrees_with_composing_from_below(tree):
    pieces = [
        (),
        *sorted(fragments(tree), key=lambda f: (len(symbols(f)), write(f)))[:7],
    ]
    for words in itertools.combinations_with_replacement(pieces, 3):
        ways = list(derivations([[word] for word in words], tree, Budget()))
        assert bool(ways) == (tree in compose(words))


def test_a_drawing_keeps_text_as_text():
    picture = ElementTree.fromstring(draw("<b>(x, A&B)").svg)
    assert {node.text for node in picture if node.text} == {"<b>", "x", "A&B"}


def test_the_corpus_has_the_stated_shape():
    corpus = Corpus(noise=0.2, homonymy=1.5)
    stream = list(itertools.islice(corpus.with_answers(), 2000))
    assert len(corpus.lexicon()) == 1000 and len(set(corpus.senses)) == 1500
    assert sum(meaning == () for _, meaning in corpus.senses) == pytest.approx(
        75, abs=3
    )
    assert 5 < sum(len(u.words) for u, _ in stream) / 2000 < 6
    assert sum(not ranks for _, ranks in stream) == pytest.approx(400, abs=60)
    assert [u for u, _ in stream[:5]] == list(itertools.islice(corpus, 5))
    for (words, meanings), ranks in stream[:200]:
        assert len(meanings) == 10
        if 0 < len(ranks) < 7:
            assert sorted(words) == sorted(corpus.senses[rank][0] for rank in ranks)
            assert compose([corpus.senses[rank][1] for rank in ranks]) & set(meanings)
    with pytest.raises(ValueError, match="noise must be"):
        Corpus(noise=5)


CLEAN = "kôň ran | RUN(kôň) | SEE(Mary, kôň)\nmary ran | RUN(Mary)\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        "# My notes\nWords\tMeanings\n" + CLEAN.replace(" | ", "\t") + "\t\t\n",
        CLEAN.replace(" | ", ";")
        .replace("mary ran", '"Mary ran!"')
        .replace("ô", "o\u0302"),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, text):
    (tmp_path / "a").write_text(CLEAN, "utf-8")
    (tmp_path / "b").write_bytes(text.encode())
    assert read_utterances(tmp_path / "a")[1] == (["mary", "ran"], [("RUN", ("Mary",))])
    assert read_utterances(tmp_path / "b") == read_utterances(tmp_path / "a")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "go | GO(", "line 3: Expected a symbol"),
        ("Title\n" + CLEAN, "line 1: Expected words, then meanings"),
        (CLEAN + "mary | MARY", "line 3: MARY and Mary differ only in case"),
        ("\n", "no utterances"),
    ],
)
def test_a_fault_in_a_file_is_named(tmp_path, text, message):
    (tmp_path / "a").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=message):
        read_utterances(tmp_path / "a")
