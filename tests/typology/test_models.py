import numpy as np
import pytest
import typology_reference as reference
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.special import expit, gammaln

from langlib.typology import coevolution, flat, hierarchy
from langlib.typology.candidates import count_kinds
from langlib.typology.integration import laplace, log_integral
from langlib.typology.pruning import add_up, grow
from langlib.typology.sampler import gibbs, reject
from langlib.typology.tree import Tree, cluster_on_sphere, genealogy, geography
from langlib.typology.verdict import benjamini_hochberg, log_exception_ratio

LINEAGES = [("F", "g"), ("F", "g"), ("F", "h"), ("F",), ("G", "i"), ("G", "i")]
RECORDS = [(1, 1), (1, 1), (1, 1), (0, 0), (1, 0), (2, 1)]

cell = st.integers(0, 2)
lineage = st.sampled_from([("F",), ("F", "g"), ("F", "g", "x"), ("F", "h"), ("G",)])
languages = st.lists(st.tuples(lineage, st.tuples(cell, cell)), min_size=1, max_size=7)
chance = st.floats(0.05, 0.95)


def rows(records):
    return np.array(records, np.int8).T[:, None]


def test_the_initial_model_by_hand():
    # B in three languages with A, and not in one without: 1/2 against 3! 1! / 5!.
    counts = count_kinds(*rows([(1, 1)] * 3 + [(0, 0)]))
    assert flat.log_odds(counts, noise=0) == pytest.approx(np.log(10), abs=0.01)
    counts[0, 1, 0] = 1
    assert flat.log_odds(counts, noise=0) == -np.inf < flat.log_odds(counts) < 2


@given(st.lists(st.tuples(cell, cell), min_size=1, max_size=40), st.floats(0.01, 0.3))
def test_flat_matches_brute_force(records, noise):
    ours = flat.log_odds(count_kinds(*rows(records)), noise)
    assert ours == pytest.approx(reference.flat_log_odds(records, noise), abs=0.05)


@given(st.floats(0, 0.49))
def test_records_have_probabilities_that_sum_to_one(noise):
    channel = flat.recording(noise).reshape(4, 3, 3)
    assert channel.min() >= 0
    assert np.allclose(channel[:, :2, :2].sum(axis=(1, 2)), 1)
    assert np.allclose(channel[:, 2, :2].sum(axis=1), 1)


def test_the_flat_sampler_matches_brute_force():
    trace = gibbs(*rows(RECORDS)[:, 0], sweeps=5000)[200:]
    exact = expit(reference.flat_log_odds(RECORDS))
    assert trace["m"].mean() == pytest.approx(exact, abs=0.03)


def test_the_hierarchy_and_its_sampler_match_brute_force():
    tree, exact = (
        Tree.from_lineages(LINEAGES),
        reference.hierarchy_means(LINEAGES, RECORDS),
    )
    usual = hierarchy.fit(tree, *rows(RECORDS))
    fine = hierarchy.fit(
        tree, *rows(RECORDS), accuracy=hierarchy.Accuracy(81, (9, 9, 15))
    )
    for name, value in exact.items():
        assert fine[name] == pytest.approx(value, abs=0.005)
        assert usual[name] == pytest.approx(value, abs=0.04)
    trace = gibbs(*rows(RECORDS)[:, 0], tree, sweeps=12_000)[200:]
    assert trace["root"].mean() == pytest.approx(exact["root"], abs=0.1)
    assert trace["sigma"].mean() == pytest.approx(exact["sigma"], abs=0.1)
    assert (trace["root"] > 0).mean() == pytest.approx(exact["probability"], abs=0.04)


def test_the_sampler_and_the_search_agree_on_real_data(wals):
    a, b = wals.cells("Tone = No tones"), wals.cells("Uvular Consonants = None")
    tree = genealogy(wals)
    exact = hierarchy.fit(tree, a[None], b[None])
    roots = np.concatenate(
        [gibbs(a, b, tree, 2500, seed=s)["root"][500:] for s in [0, 1]]
    )
    assert abs(roots.mean() - exact["root"]) < roots.std() / 2


def test_rejection_sampling_gives_the_conjugate_posterior():
    rng, ones = np.random.default_rng(0), np.ones(4000)
    rates = 0.5 * ones
    for _ in range(5):
        rates = reject(lambda at: rng.beta(1, 19, len(at)), ones, 2 * ones, rates, rng)
    assert stats.kstest(rates, stats.beta(2, 20).cdf).pvalue > 0.01


def likelihood(lineages, records, table, keep_a, keep_b):
    forest = grow(Tree.from_lineages(lineages), *rows(records))
    parameters = (np.reshape(x, (1, 1, -1)) for x in [table, keep_a, keep_b])
    families = coevolution.log_likelihood(forest, *parameters)
    return np.exp(add_up(forest.families, families)).item()


@settings(max_examples=25, deadline=None)
@given(languages, st.lists(chance, min_size=8, max_size=8))
def test_coevolution_matches_brute_force(sample, numbers):
    table = np.reshape(numbers[:4], (2, 2)) / sum(numbers[:4])
    case = *zip(*sample, strict=True), table, numbers[4:6], numbers[6:]
    assert likelihood(*case) == pytest.approx(reference.coevolution_likelihood(*case))


def test_a_family_that_never_changes_counts_once():
    table, almost = [0.4, 0.1, 0.2, 0.3], [1 - 1e-9] * 2
    assert likelihood(
        [("F",)] * 50, [(1, 1)] * 50, table, almost, almost
    ) == pytest.approx(0.3)


@given(st.lists(chance, min_size=6, max_size=6))
def test_change_keeps_the_table_and_independence(numbers):
    p, q, keep_a, keep_b = map(np.array, numbers[:4])
    table = np.array(numbers[2:]) / sum(numbers[2:])
    assert np.allclose(table @ coevolution.transition(table, keep_a, keep_b), table)
    a, b = np.array([1 - p, p]), np.array([1 - q, q])
    apart = np.kron(
        keep_a * np.eye(2) + (1 - keep_a) * a, keep_b * np.eye(2) + (1 - keep_b) * b
    )
    assert np.allclose(coevolution.transition(np.kron(a, b), keep_a, keep_b), apart)


def test_unrelated_languages_give_the_g_test():
    counts = np.array([[90, 60], [50, 100]])
    records = [(a, b) for (a, b), n in np.ndenumerate(counts) for _ in range(n)]
    tree, keep = Tree.from_lineages([()] * 300), np.full((1, 2), 0.5)
    fit = coevolution.fit(tree, *rows(records), keep, keep)
    g = stats.chi2_contingency(counts, correction=False, lambda_="log-likelihood")
    assert fit.z**2 == pytest.approx(g.statistic, rel=0.02)
    assert np.exp(log_exception_ratio(fit.peak.mean)) == pytest.approx(
        50 / 70, rel=0.01
    )


def test_a_pair_does_not_depend_on_its_batch(wals):
    cells, tree = wals.binarize(200).cells, genealogy(wals)
    a, b = cells[:6], cells[-6:]
    together = hierarchy.fit(tree, a, b)["score"]
    alone = [hierarchy.fit(tree, a[[i]], b[[i]])["score"][0] for i in range(6)]
    assert np.allclose(together, alone, atol=1e-3)


@given(st.floats(2, 500), st.floats(-3, 3))
def test_integration_finds_the_gamma_function(shape, start):
    def density(x):
        return (shape * x - np.exp(x)).sum(axis=2)

    peak = laplace(lambda _: density, np.array([[start, 0.0]]), np.full((1, 2), 0.3))
    assert np.allclose(peak.mean, np.log(shape), atol=0.01)
    assert log_integral(density, peak, [9, 9]) == pytest.approx(
        2 * gammaln(shape), abs=0.01
    )


@given(st.lists(st.floats(0, 1), min_size=1, max_size=30), st.integers(0, 20))
def test_q_values_match_scipy(p, left_out):
    expected = stats.false_discovery_control(p + [1] * left_out)[: len(p)]
    assert np.allclose(benjamini_hochberg(np.array(p), len(p) + left_out), expected)


def test_clusters_cross_the_date_line():
    east = np.radians([179, -179, 178, 100, 101, 102])
    labels = cluster_on_sphere(np.c_[np.cos(east), np.sin(east), 0 * east], 2)
    assert len(set(labels[:3])) == len(set(labels[3:])) == 1 and labels[0] != labels[3]


def test_the_areal_tree_has_the_papers_shape(wals):
    assert np.bincount(geography(wals).depth).tolist() == [1, 6, 150]
