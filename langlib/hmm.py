"""Hidden Markov models: a chain of hidden states, each of which emits an observation.

The algorithms take `log_emission[..., t, s]`, the log probability of what was seen at
time t if the state was s, so they serve any kind of observation. Leading axes hold
separate sequences. Pad a short one with rows of 0, which say that nothing was seen.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from langlib.arrays import Bools, Floats, Ints

RIDGE = 0.01  # of the data's variance, added so that no state shrinks onto one frame


class Posterior(NamedTuple):
    log_likelihood: Floats
    states: Floats
    """P(the state at time t is s | the whole sequence)."""
    moves: Floats
    """The expected number of moves from each state to each, over all the sequences."""


def forward(
    start: Floats, transition: Floats, log_emission: Floats
) -> tuple[Floats, Floats]:
    """P(state at t | all seen up to t), and log P(seen at t | all seen before)."""
    beliefs, log_marginals = (
        np.empty(log_emission.shape),
        np.empty(log_emission.shape[:-1]),
    )
    expected = start
    for t in range(log_emission.shape[-2]):
        joint = _log(expected) + log_emission[..., t, :]  # prior times likelihood
        largest = joint.max(axis=-1, keepdims=True)  # taken out, or exp would underflow
        if not np.isfinite(largest).all():
            raise ValueError(f"No state can explain the observation at time {t}.")
        joint = np.exp(joint - largest)
        marginal = joint.sum(axis=-1, keepdims=True)
        beliefs[..., t, :] = joint / marginal
        log_marginals[..., t] = (np.log(marginal) + largest)[..., 0]
        expected = beliefs[..., t, :] @ transition
    return beliefs, log_marginals


def forward_backward(
    start: Floats, transition: Floats, log_emission: Floats, seen: Bools | None = None
) -> Posterior:
    """Revise each belief by what came later. `seen` is False on padding."""
    states, log_marginals = forward(start, transition, log_emission)
    moves, size = np.zeros(transition.shape), len(start)
    for t in reversed(range(log_emission.shape[-2] - 1)):
        # P(s at t, s' at t + 1) = P(s | s', the past) P(s' | everything)
        pair = states[..., t, :, None] * transition
        pair /= np.maximum(pair.sum(axis=-2, keepdims=True), np.finfo(float).tiny)
        pair *= states[..., t + 1, None, :]
        states[..., t, :] = pair.sum(axis=-1)
        counted = pair if seen is None else pair[seen[..., t + 1]]
        moves += counted.reshape(-1, size, size).sum(axis=0)
    return Posterior(log_marginals.sum(axis=-1), states, moves)


def viterbi(start: Floats, transition: Floats, log_emission: Floats) -> Ints:
    """The most probable states of one sequence."""
    back, log_transition = np.zeros(log_emission.shape, np.intp), _log(transition)
    best = _log(start) + log_emission[0]
    for t in range(1, len(log_emission)):
        scores = best[:, None] + log_transition
        back[t], best = scores.argmax(axis=0), scores.max(axis=0) + log_emission[t]
    if best.max() == -np.inf:
        raise ValueError("No path of states can explain the observations.")
    path = [best.argmax()]
    for pointers in back[:0:-1]:
        path.append(pointers[path[-1]])
    return np.array(path[::-1])


@dataclass(frozen=True)
class GaussianHMM:
    """Each state emits vectors from a normal distribution of its own."""

    start: Floats
    transition: Floats
    mean: Floats
    covariance: Floats

    @classmethod
    def left_to_right(cls, sequences: Sequence[Floats], states: int) -> Self:
        """A first guess, in which the states take equal turns and never come back."""
        frames = np.concatenate(sequences)
        turn = np.concatenate([np.arange(len(s)) * states // len(s) for s in sequences])
        transition = (np.eye(states) + np.eye(states, k=1)) / 2
        transition[-1, -1] = 1
        return cls(
            np.eye(states)[0], transition, *_moments(frames, np.eye(states)[turn])
        )

    def log_emission(self, frames: Floats) -> Floats:
        """The log density of each frame in each state."""
        whiten = np.linalg.inv(np.linalg.cholesky(self.covariance))
        z = (frames - self.mean[:, None]) @ whiten.mT
        volume = np.linalg.slogdet(2 * np.pi * self.covariance).logabsdet
        return np.asarray(-(np.einsum("std,std->ts", z, z) + volume) / 2)

    def log_likelihoods(self, sequences: Sequence[Floats]) -> Floats:
        """log P(sequence), for each one."""
        logs = np.empty(len(sequences))
        for which, _, log_emission, _ in self._batches(sequences):
            logs[which] = forward(self.start, self.transition, log_emission)[1].sum(
                axis=1
            )
        return logs

    def em_step(self, sequences: Sequence[Floats]) -> Self:
        """One round of Baum-Welch: count the expected hidden events, and divide."""
        starts, frames, owners = np.zeros(len(self.start)), [], []
        moves = 1e-9 * self.transition  # a state that nobody left keeps its old row
        for _, batch, log_emission, seen in self._batches(sequences):
            posterior = forward_backward(
                self.start, self.transition, log_emission, seen
            )
            starts += posterior.states[:, 0].sum(axis=0)
            moves += posterior.moves
            frames.append(batch)
            owners.append(posterior.states[seen])
        return type(self)(
            starts / starts.sum(),
            moves / moves.sum(axis=1, keepdims=True),
            *_moments(np.concatenate(frames), np.concatenate(owners)),
        )

    def _batches(
        self, sequences: Sequence[Floats]
    ) -> Iterator[tuple[Ints, Floats, Floats, Bools]]:
        """Sequences of like length: their numbers, frames, emissions and mask."""
        lengths = np.array(list(map(len, sequences)))
        sizes = np.ceil(np.log2(lengths))
        for size in np.unique(sizes):
            which = np.flatnonzero(sizes == size)
            frames = np.concatenate([sequences[i] for i in which.tolist()])
            seen = np.arange(lengths[which].max()) < lengths[which, None]
            log_emission = np.zeros((*seen.shape, len(self.start)))
            log_emission[seen] = self.log_emission(frames)
            yield which, frames, log_emission, seen


def _moments(frames: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Each state's mean and covariance, from the share of each frame that it owns."""
    shares = weights.T + 1e-12  # a state with no frames gets the average of them all
    shares /= shares.sum(axis=1, keepdims=True)
    mean = shares @ frames
    gaps = frames - mean[:, None]
    floor = np.diag(RIDGE * frames.var(axis=0) + 1e-9)
    return mean, (shares[:, :, None] * gaps).mT @ gaps + floor


def _log(p: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(p)
