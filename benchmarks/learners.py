"""Training HMMs beside hmmlearn, and IBM Model 1 beside NLTK."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from hmmlearn import hmm as hmmlearn
from nltk.translate import AlignedSent, IBMModel1

from langlib.arrays import Floats
from langlib.channel.digits import with_slopes
from langlib.channel.translation import Model1
from langlib.data.catalogues import django_messages
from langlib.data.speech import spoken_digits
from langlib.hmm import GaussianHMM
from langlib.text import tokenize

ROUNDS = 5


def speed(job: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    times = np.empty((3, 2))
    for attempt, side in np.ndindex(times.shape):
        began = time.perf_counter()
        [ours, theirs][side]()
        times[attempt, side] = time.perf_counter() - began
    mine, peers = np.median(times, axis=0)
    print(f"| {job} | {mine:.3f} | {peers / mine:.1f}x |")


def compare_hmms(name: str, sequences: list[Floats]) -> None:
    first = GaussianHMM.left_to_right(sequences, 5)
    peer = hmmlearn.GaussianHMM(5, "full", n_iter=ROUNDS, tol=-np.inf, init_params="")

    def ours() -> None:
        model = first
        for _ in range(ROUNDS):
            model = model.em_step(sequences)

    def theirs() -> None:
        peer.startprob_, peer.transmat_ = first.start, first.transition
        peer.means_, peer.covars_ = first.mean, first.covariance
        peer.fit(np.concatenate(sequences), list(map(len, sequences)))

    speed(f"Baum-Welch, {name}", ours, theirs)
    score = partial(first.log_likelihoods, sequences)
    speed(f"Likelihoods, {name}", score, lambda: list(map(peer.score, sequences)))


def main() -> None:
    print("| Job | Seconds | Speed beside the peer |\n|---|---|---|")
    recordings = list(map(with_slopes, spoken_digits()[0]))
    compare_hmms("300 recordings", recordings[:300])
    compare_hmms("3,000 recordings", recordings)
    compare_hmms("300 joined into one", [np.concatenate(recordings[:300])])
    for codes in [["sk"], ["sk", "cs", "pl", "de", "fr", "es", "it", "nl", "fi", "hu"]]:
        messages = (pair for code in codes for pair in django_messages(code))
        pairs = [(tokenize(english), tokenize(other)) for english, other in messages]
        aligned = [AlignedSent(other, english) for english, other in pairs]
        ours = partial(Model1(ROUNDS).fit, pairs)
        speed(
            f"Model 1, {len(pairs):,} pairs", ours, partial(IBMModel1, aligned, ROUNDS)
        )


if __name__ == "__main__":
    main()
