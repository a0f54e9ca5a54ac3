"""The Viterbi and forward algorithms, with a beam, over many lattices in step.

A vertex is a position in one lattice. A node is a vertex together with a state of the
prior. Each vertex has `beam` slots for nodes, so node = vertex * beam + slot.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from langlib.arrays import Floats, Ints
from langlib.channel.lattice import Edge, Lattice
from langlib.channel.priors import Prior
from langlib.ngram.index import SCRAMBLE
from langlib.ngram.vocabulary import END

NOWHERE = -1


class Arcs(NamedTuple):
    """Ways to get from one node to another, along an edge of the lattice."""

    source: Ints
    target: Ints
    edge: Ints
    weight: Floats
    """log likelihood + log prior."""


class Trellis:
    def __init__(self, lattices: Sequence[Lattice], prior: Prior, beam: int) -> None:
        self.prior, self.beam = prior, beam
        lengths = np.array([max((e[1] for e in each), default=0) for each in lattices])
        closed = [
            [*each, Edge(n, n + 1, END, 0.0)]
            for each, n in zip(lattices, lengths.tolist(), strict=True)
        ]
        self.edges = list(chain.from_iterable(closed))
        self.first_edge = np.cumsum([0, *map(len, closed)])
        self.last = np.cumsum(lengths + 2) - 1  # each lattice's last vertex
        origin = self.last - lengths - 1
        position = self._read_edges(np.repeat(origin, np.diff(self.first_edge)))

        nodes = beam * (self.last[-1] + 1)
        self.state = np.empty((nodes, len(prior.start)), np.int32)
        self.best, self.total = np.full((2, nodes), -np.inf)
        self.back, self.via = np.full((2, nodes), NOWHERE, np.int32)
        self.state[beam * origin] = prior.start
        self.best[beam * origin] = self.total[beam * origin] = 0
        order = np.argsort(position, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(position[order])) + 1)
        self.steps = list(map(self.step, groups))

    def step(self, edges: Ints) -> Arcs:
        """Fill in the nodes at one position, from the edges that end there."""
        # Extend every node at the start of an edge along that edge.
        is_alive = self.best.reshape(-1, self.beam)[self.starts[edges]] > -np.inf
        which, slot = is_alive.nonzero()
        edge = edges[which]
        source = self.beam * self.starts[edge] + slot
        log_prior, state = self.read_token(self.state[source], edge)
        weight = self.log_likelihood[edge] + log_prior
        score = self.best[source] + weight

        # Paths that reach one vertex in one state have the same future, so they merge.
        target, winner = self.merge(self.ends[edge], state, score)
        node = target[winner]
        self.best[node], self.state[node] = score[winner], state[winner]
        self.back[node], self.via[node] = source[winner], edge[winner]

        # Viterbi kept the best way into each node. The forward sum keeps them all.
        kept = target != NOWHERE
        arcs = Arcs(source[kept], target[kept], edge[kept], weight[kept])
        np.logaddexp.at(self.total, arcs.target, self.total[arcs.source] + arcs.weight)
        return arcs

    def read_token(self, states: Ints, edge: Ints) -> tuple[Floats, Ints]:
        log_prior, following = self.prior.advance(states, self.codes[edge])
        empty = self.is_empty[edge]
        log_prior[empty], following[empty] = 0, states[empty]
        following[self.is_last[edge]] = 0  # so that all paths end in one node
        return log_prior, following

    def merge(self, vertex: Ints, state: Ints, score: Floats) -> tuple[Ints, Ints]:
        """The node that each arc leads to, and the best arc into each node.

        A vertex keeps its `beam` best states. Arcs to any other lead nowhere.
        """
        order = np.lexsort((-score, vertex))
        key = vertex.astype(np.uint64)
        for column in state.T:
            key = key * SCRAMBLE + column.astype(np.uint64)
        _, first, group = np.unique(key[order], return_index=True, return_inverse=True)
        winner = order[np.sort(first)]  # by vertex, and the best first
        slot = np.arange(len(winner)) - vertex[winner].searchsorted(vertex[winner])
        fits = (slot < self.beam) & (score[winner] > -np.inf)
        target = np.full(len(score), NOWHERE)
        target[winner[fits]] = (self.beam * vertex[winner] + slot)[fits]
        target[order] = target[order[first]][group]
        return target, winner[fits]

    @cached_property
    def posteriors(self) -> Floats:
        """P(the path takes an edge | the signal): the forward-backward algorithm."""
        ends = self.beam * self.last
        future = np.full(len(self.total), -np.inf)
        future[ends] = -self.total[ends]  # dividing by P(signal) makes posteriors
        posterior = np.zeros(len(self.edges))
        for source, target, edge, weight in reversed(self.steps):
            onward = weight + future[target]
            np.logaddexp.at(future, source, onward)
            np.add.at(posterior, edge, np.exp(self.total[source] + onward))
        return np.minimum(posterior, 1)

    def _read_edges(self, origin: Ints) -> Ints:
        """Turn the edges into arrays, and return the position where each one ends."""
        starts, ends, tokens, logs = zip(*self.edges, strict=True)
        position, self.log_likelihood = np.array(ends), np.array(logs, float)
        self.starts, self.ends = origin + np.array(starts), origin + position
        if not ((origin <= self.starts) & (self.starts < self.ends)).all():
            raise ValueError("An edge must start at 0 or later, and end after that.")
        if not (self.log_likelihood < np.inf).all():
            raise ValueError("An edge's log likelihood is infinite or not a number.")
        number = {token: i for i, token in enumerate(dict.fromkeys(tokens))}
        numbers = np.fromiter(map(number.__getitem__, tokens), np.intp)
        self.codes = self.prior.encode(list(number))[numbers]
        self.is_empty = numbers == number.get("", NOWHERE)
        self.is_last = np.zeros(len(numbers), bool)
        self.is_last[self.first_edge[1:] - 1] = True
        return position
