import itertools

import numpy as np
import pytest
from hmmlearn import hmm as peer
from hypothesis import given
from hypothesis import strategies as st

from langlib import hmm


def random_model(rng, states=3):
    roots = rng.normal(size=(states, 2, 2))
    return hmm.GaussianHMM(
        rng.dirichlet(np.ones(states)),
        rng.dirichlet(np.ones(states), states),
        rng.normal(size=(states, 2)),
        roots @ roots.mT + np.eye(2),
    )


def test_a_hand_worked_example():
    start, transition = np.array([1.0, 0]), np.array([[0.5, 0.5], [0, 1]])
    emission = np.log([[0.8, 0.1], [0.2, 0.9], [0.2, 0.9]])
    # 0 0 0: .008; 0 0 1: .036; 0 1 1: .324
    posterior = hmm.forward_backward(start, transition, emission)
    assert np.exp(posterior.log_likelihood) == pytest.approx(0.368)
    assert posterior.states[:, 1] == pytest.approx([0, 0.324 / 0.368, 0.36 / 0.368])
    assert hmm.viterbi(start, transition, emission).tolist() == [0, 1, 1]


@given(st.integers(0, 1000), st.integers(1, 5))
def test_it_matches_enumeration(seed, length):
    rng = np.random.default_rng(seed)
    model, emission = random_model(rng), 5 * rng.normal(size=(length, 3))
    paths = np.array(list(itertools.product(range(3), repeat=length)))
    joint = model.start[paths[:, 0]] * np.exp(
        emission[range(length), paths].sum(axis=1)
    )
    joint *= model.transition[paths[:, :-1], paths[:, 1:]].prod(axis=1)
    posterior = hmm.forward_backward(model.start, model.transition, emission)
    assert posterior.log_likelihood == pytest.approx(np.log(joint.sum()))
    assert posterior.states == pytest.approx(
        np.tensordot(joint / joint.sum(), np.eye(3)[paths], 1)
    )
    assert posterior.moves.sum() == pytest.approx(length - 1)
    assert (
        hmm.viterbi(model.start, model.transition, emission) == paths[joint.argmax()]
    ).all()


def test_it_matches_hmmlearn(monkeypatch):
    monkeypatch.setattr(hmm, "RIDGE", 0)
    rng = np.random.default_rng(0)
    ours, sequences = (
        random_model(rng),
        [rng.normal(size=(n, 2)) for n in [1, 5, 7, 8, 900]],
    )
    theirs = peer.GaussianHMM(3, "full", n_iter=1, init_params="", covars_prior=0)
    theirs.startprob_, theirs.transmat_ = ours.start, ours.transition
    theirs.means_, theirs.covars_ = ours.mean, ours.covariance
    assert ours.log_likelihoods(sequences) == pytest.approx(
        [theirs.score(s) for s in sequences]
    )
    path = hmm.viterbi(ours.start, ours.transition, ours.log_emission(sequences[-1]))
    assert (path == theirs.predict(sequences[-1])).all()
    theirs.fit(np.concatenate(sequences), list(map(len, sequences)))
    better = ours.em_step(sequences)
    assert better.start == pytest.approx(theirs.startprob_)
    assert better.transition == pytest.approx(theirs.transmat_)
    assert better.mean == pytest.approx(theirs.means_)
    assert better.covariance == pytest.approx(theirs.covars_, abs=1e-6)
    assert (
        better.log_likelihoods(sequences).sum() > ours.log_likelihoods(sequences).sum()
    )


@pytest.mark.parametrize("algorithm", [hmm.forward, hmm.viterbi])
def test_an_impossible_sequence_is_refused(algorithm):
    with pytest.raises(ValueError, match="can explain"):
        algorithm(np.array([1.0, 0]), np.eye(2), np.array([[0, 0], [-np.inf, 0]]))
