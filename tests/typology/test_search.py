import csv
from dataclasses import replace
from itertools import permutations
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from langlib.typology import candidates, examine, find_implications, world_map
from langlib.typology.discoveries import tally
from langlib.typology.evaluation import (
    PAIR,
    agreement,
    hide_cells,
    published,
    ranks,
    restoration,
)
from langlib.typology.search import MODELS
from langlib.typology.simulation import PROCESSES, simulate
from langlib.typology.table import from_rows

SMALL = {"min_known": 1, "min_support": 1}


def database(header, *groups):
    """Each group is a number of languages, and their cells."""
    rows = [row.split(",") for n, row in groups for _ in range(n)]
    return from_rows(
        [["id", *header.split(",")], *([f"l{i}", *r] for i, r in enumerate(rows))]
    )


def verdict(results, a, b):
    return results.set_index(PAIR).loc[a, b]


@st.composite
def tables(draw):
    cell = st.sampled_from(["p", "p", "q", "r", ""])
    place = st.sampled_from(
        ["F,g,0,179", "F,h,10,-179", "G,,-40,20", ",,,", "F,g,0,179"]
    )
    row = st.tuples(place, cell, cell, cell).map(",".join)
    rows = draw(st.lists(st.tuples(st.integers(1, 30), row), max_size=8))
    return database(
        "family,genus,latitude,longitude,A,B,C", (3, "F,g,1,1,p,p,p"), *rows
    )


@settings(max_examples=30, deadline=None)
@given(tables())
def test_the_filters_match_plain_counting(db):
    expected = {}
    for (f, first), (g, second) in permutations(db.values.items(), 2):
        counts = pd.crosstab(first, second)
        for (v, w), n in counts.stack().items():
            if counts.sum().sum() >= 3 and n >= 2 and 2 * n >= counts.loc[v].sum():
                expected[f"{f} = {v}", f"{g} = {w}"] = n
    if expected:
        found = find_implications(db, "flat", 3, 2).set_index(PAIR)
        assert found["examples"].to_dict() == expected


@pytest.mark.parametrize("model", MODELS)
@settings(max_examples=15, deadline=None)
@given(db=tables())
def test_scores_are_finite_sorted_and_blind_to_order(model, db):
    results = find_implications(db, model, **SMALL)
    assert np.isfinite(results["score"]).all() and results["supported"].dtype == bool
    assert results["score"].is_monotonic_decreasing
    turned = replace(
        db, languages=db.languages[::-1], values=db.values.iloc[::-1, ::-1]
    )
    both = results.merge(find_implications(turned, model, **SMALL), on=PAIR)
    assert len(both) == len(results)
    assert np.allclose(both["score_x"], both["score_y"], atol=0.005)


def test_one_big_family_fools_flat_and_not_coevolution():
    others = [(3, f"F{i},{i % 2},{i // 2 % 2}") for i in range(24)]
    db = database("family,A,B", (400, "Big,1,1"), *others)
    flat, tree = (find_implications(db, m, **SMALL) for m in ["flat", None])
    assert verdict(flat, "A = yes", "B = yes")["supported"]
    assert not tree["supported"].any() and tree["p"].min() > 0.1


def test_direction_and_contraposition():
    db = database(
        "family,A,B",
        (1, "F,1,1"),
        (99, ",1,1"),
        (2, ",1,0"),
        (90, ",0,1"),
        (200, ",0,0"),
    )
    results = find_implications(db)
    supported = results[results["supported"]]
    assert set(supported["antecedent"]) == {"A = yes", "B = no"}
    assert np.ptp(supported["score"]) < 1e-9
    assert verdict(results, "B = yes", "A = yes")["high"] < 0.5
    alone = examine(db, "B = no", "A = no").strength
    assert alone["low"] == pytest.approx(supported["low"][0], abs=1e-3)


def test_a_nearly_universal_consequent_is_not_supported():
    db = database(
        "family,A,B",
        (1, "F,1,1"),
        (395, ",1,1"),
        (4, ",1,0"),
        (396, ",0,1"),
        (4, ",0,0"),
    )
    assert not find_implications(db)["supported"].any()


def test_known_universals_in_wals(wals):
    results, paper = find_implications(wals), published()
    for a, b in paper.loc[[1, 2], PAIR].to_numpy():
        assert verdict(results, a, b)["supported"]
    assert ranks(results, paper).isna().pipe(np.flatnonzero).tolist() == [9, 13]


@pytest.mark.parametrize("process", PROCESSES)
def test_planted_implications_are_found_and_few_others(wals, process):
    worlds = [simulate(wals, process, features=50, planted=5, seed=s) for s in [7, 8]]
    found = sum(map(tally, worlds))
    assert (
        found.loc["coevolution", "false"] <= 0.1 * found.loc["coevolution", "claimed"]
    )
    assert found.loc["coevolution", "found"] >= 8
    assert found.loc["Fisher", "false"] > 0.5 * found.loc["Fisher", "claimed"]


def test_a_simulation_has_the_stated_rates_and_gaps(wals):
    world = simulate(wals, features=60, planted=30, inherited=False)
    counts = sum(
        examine(world.db, f"{a} = yes", f"{b} = yes").counts for a, b in world.planted
    )
    assert counts[:2, 1] / counts[:2, :2].sum(axis=1) == pytest.approx(
        [0.3, 0.97], abs=0.02
    )
    real = {gaps.tobytes() for gaps in wals.values.isna().to_numpy().T}
    assert all(gaps.tobytes() in real for gaps in world.db.values.isna().to_numpy().T)
    mixed = simulate(wals, features=60, planted=30, inherited=False, borrowing=0.3)
    assert not mixed.db.values.equals(world.db.values)


def test_tautologies_are_hidden_unless_asked_for(wals):
    pair = "Order of Subject, Object and Verb = SOV", "Order of Object and Verb = OV"
    assert pair not in find_implications(wals, "flat").set_index(PAIR).index
    assert verdict(find_implications(wals, "flat", tautologies=True), *pair)[
        "tautology"
    ]
    db = database("order,OV,x,y", (20, "sov,1,1,1"), (20, "svo,0,0,0"))
    listed = find_implications(db, **SMALL).set_index(PAIR).index
    assert ("order = sov", "OV = yes") not in listed and (
        "x = yes",
        "y = yes",
    ) in listed
    listed = find_implications(db.overlapping("X", "y"), **SMALL).set_index(PAIR).index
    assert ("x = yes", "y = yes") not in listed


@pytest.mark.parametrize("model", MODELS)
def test_two_conditions(model):
    cases = ["1,1,1", "1,1,1", "1,0,0", "1,0,0", "0,1,0", "0,1,0", "0,0,1", "0,0,0"]
    groups = [(1, f"F{i},{i % 80},{i},{cases[i % 8]}") for i in range(160)]
    db = database("family,latitude,longitude,A,B,C", *groups)
    results = find_implications(db, model, 100, 25, conditions=2)
    row = verdict(results, "A = yes & B = yes", "C = yes")
    assert row["supported"] and (row["examples"], row["counterexamples"]) == (40, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, r"at most 12 languages. Lower min_known \(250\) to 12"),
        ({"min_known": 5}, r"Lower min_support \(15\)"),
        ({"model": "coevolution"}, '"family"'),
        ({"model": "genealogical"}, '"family"'),
        ({"model": "areal"}, '"latitude"'),
        ({"model": "LingHier"}, "choose from"),
        ({"noise": 0.5}, "noise must be"),
        ({"conditions": 3}, "1 or 2"),
        ({"min_support": 0}, "at least 1"),
        (SMALL | {"conditions": 2}, "halve the exceptions"),
    ],
)
def test_a_search_that_cannot_run_says_why(options, message):
    with pytest.raises(ValueError, match=message):
        find_implications(database("A,B", (6, "1,1"), (6, "0,0")), **options)


def test_too_many_candidates_are_refused(wals, monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 100)
    for conditions in [1, 2]:
        with pytest.raises(ValueError, match="More than 100"):
            find_implications(wals, conditions=conditions)


@pytest.fixture
def awkward():
    return database(
        "name,family,latitude,longitude,=A<b>,B",
        (3, "Ok,Big,10,10,1,1"),
        (1, "=|Hoan,,-25.5,25,1,0"),
        (1, "<script>ž,Big,,,1,0"),
        (2, "No,Small,0,-60,0,0"),
        (1, "Gap,Small,0,0,1,"),
    )


def test_the_evidence_for_a_pair(awkward):
    evidence = examine(awkward, "=a<b> = yes", "B = yes")
    assert evidence.table.to_numpy().tolist() == [[3, 2], [0, 2]]
    assert list(evidence.counterexamples["name"]) == ["=|Hoan", "<script>ž"]
    assert evidence.by_family.T.to_dict("list") == {"Big": [3, 1], "=|Hoan": [0, 1]}
    assert evidence.strength["low"] < 0 < evidence.strength["strength"] < 1
    html = evidence._repr_html_()
    assert "<script>" not in html and "<b>" not in html and "=|Hoan" in html
    with pytest.raises(ValueError, match=r"nearest are \['B = "):
        examine(awkward, "B = ys", "B = yes")


def test_a_map_puts_each_language_in_its_place(awkward, tmp_path):
    picture = world_map(awkward, "=A<b> = yes", "B = yes")
    picture.save(path := tmp_path / "map.svg")
    crosses = ElementTree.parse(path).findall("{*}g")[-1][0].get("d")
    assert crosses.count("M") == 1 and crosses.startswith("M53 107.5m")
    with pytest.raises(FileExistsError):
        picture.save(path)


def test_exports_open_as_text(awkward, tmp_path):
    evidence, path = examine(awkward, "=A<b> = yes", "B = yes"), tmp_path / "out.csv"
    results = find_implications(awkward, **SMALL)
    for table in [
        evidence.counterexamples,
        evidence.by_family,
        results[results["p"] < 1],
    ]:
        table.to_csv(path)
        cells = [
            c
            for row in csv.reader(path.read_text("utf-8-sig").splitlines())
            for c in row
        ]
        assert any(c.startswith("'=") for c in cells)
        assert not any(c.startswith("=") for c in cells)
        table.to_excel(tmp_path / "out.xlsx")
        sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
        assert not any(cell.data_type == "f" for row in sheet for cell in row)
    assert np.allclose(pd.read_csv(path)["score"], results["score"])


def test_restoration_by_hand():
    db = database("A,B,C", (3, "1,1,1"), (1, "1,0,0"), (6, "0,0,0"))
    visible = replace(db, values=db.values.copy())
    visible.values.iloc[[0, 1, 3, 4], 1] = np.nan
    ranking = pd.DataFrame([["C = no", "B = no"], ["A = yes", "B = yes"]], columns=PAIR)
    # The first rule restores rows 3 and 4, so the second is not asked about row 3.
    assert restoration(db, visible, ranking, [1, 2]).to_numpy().tolist() == [
        [2, 1, 1, 0.5],
        [4, 1, 0.5, 1],
    ]


def test_hiding_cells_and_comparing_rankings(wals):
    assert hide_cells(wals).values.count().sum() / 58_599 == pytest.approx(
        0.9, abs=0.01
    )
    first = pd.DataFrame(
        {"antecedent": list("abc"), "consequent": "x", "score": [3, 2, 1]}
    )
    assert agreement(first, first.assign(score=[3, 1, 2])[::-1]) == pytest.approx(2 / 3)


def test_an_empty_cell_makes_the_best_law_in_greenbergs_table():
    kinds = [("yes", "yes")] * 11 + [("no", "yes")] * 3 + [("no", "no")] * 16
    rows = [[f"l{i}", f"f{i}", *kind] for i, kind in enumerate(kinds)]
    db = from_rows([["id", "family", "A", "B"], *rows])
    best = find_implications(db, min_known=20, min_support=5).iloc[0]
    assert best["supported"] and best["counterexamples"] == 0 and best["low"] > 0.4
    assert examine(db, "a=YES", "B =yes").counts[1, 1] == 11
