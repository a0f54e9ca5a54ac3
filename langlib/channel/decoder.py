"""Find the text that best explains a signal: argmax of P(signal | text) P(text)."""

import heapq
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from langlib.channel.lattice import Channel, Edge, Lattice, Piece, lattice_of
from langlib.channel.priors import NgramPrior, Prior
from langlib.channel.trellis import NOWHERE, Trellis
from langlib.markup import html_table
from langlib.ngram import NgramModel

BEAM = 32
ARCS_AT_ONCE = 250_000
MAX_NODES = 20_000_000


class Path(NamedTuple):
    tokens: list[str]
    posterior: float


@dataclass(frozen=True, repr=False)
class Decoding:
    """The readings of one signal. Posteriors are shares of what the beam kept."""

    _trellis: Trellis
    _number: int

    @property
    def best(self) -> list[str]:
        """The tokens of the most probable reading."""
        return self._tokens(self._trace(self._end))

    @property
    def log_evidence(self) -> float:
        """log P(signal), summed over the readings."""
        return float(self._trellis.total[self._end])

    def paths(self, n: int = 5) -> list[Path]:
        """The n most probable paths, best first."""
        return list(islice(self._paths(), n))

    def posteriors(self) -> list[tuple[Edge, float]]:
        """Each edge of the lattice, with the probability that the true path uses it."""
        first, after = self._trellis.first_edge[self._number : self._number + 2]
        mine = slice(first, after - 1)
        chances = self._trellis.posteriors[mine].tolist()
        return list(zip(self._trellis.edges[mine], chances, strict=True))

    def __repr__(self) -> str:
        return f"<Decoding {self.best}>"

    def _repr_html_(self) -> str:
        rows = [(" ".join(tokens), chance) for tokens, chance in self.paths()]
        return html_table(["reading", "posterior"], rows)

    @property
    def _end(self) -> int:
        return int(self._trellis.beam * self._trellis.last[self._number])

    def _trace(self, node: int) -> list[int]:
        """The edges of the best path to a node, last first."""
        back, via, edges = self._trellis.back, self._trellis.via, []
        while (edge := via.item(node)) != NOWHERE:
            edges.append(edge)
            node = back.item(node)
        return edges

    def _tokens(self, edges: list[int]) -> list[str]:
        tokens = (self._trellis.edges[edge][2] for edge in edges[:0:-1])
        return [token for token in tokens if token]

    def _paths(self) -> Iterator[Path]:
        """Any path is the best one to some node, then an arc off it, then a tail."""
        trellis, tie = self._trellis, count()
        columns = zip(*trellis.steps, strict=True)
        source, target, edge, weight = map(np.concatenate, columns)
        loss = trellis.best[target] - trellis.best[source] - weight
        best = trellis.best[self._end] - self.log_evidence
        waiting: list[tuple[float, int, int, list[int]]] = [(0, 0, self._end, [])]
        while waiting:
            lost, _, node, tail = heapq.heappop(waiting)
            yield Path(self._tokens(tail + self._trace(node)), math.exp(best - lost))
            for taken in self._trace(node):
                usual = (source == trellis.back[node]) & (edge == taken)
                for arc in np.flatnonzero((target == node) & ~usual & (loss < np.inf)):
                    detour = (int(source[arc]), [*tail, edge[arc]])
                    heapq.heappush(waiting, (lost + loss[arc], next(tie), *detour))
                node, tail = trellis.back[node], [*tail, taken]


def decode(
    signal: Iterable[Piece],
    channel: Channel[Piece],
    prior: NgramModel | Prior,
    beam: int = BEAM,
) -> Decoding:
    """Decode a signal that has a piece for each token.

    `channel(piece)` returns a dict from each possible token to P(piece | token). The
    search is exact if the prior never has more than `beam` states at one position.
    """
    return next(decode_lattices([lattice_of(signal, channel)], prior, beam))


def decode_lattices(
    lattices: Iterable[Lattice], prior: NgramModel | Prior, beam: int = BEAM
) -> Iterator[Decoding]:
    """Decode any lattices. Many at once are far quicker than one at a time."""
    if beam < 1:
        raise ValueError(f"The beam must be at least 1, not {beam}.")
    prior = NgramPrior(prior) if isinstance(prior, NgramModel) else prior
    for batch in _batches(lattices, beam):
        trellis = Trellis(batch, prior, beam)
        if (trellis.best[beam * trellis.last] == -np.inf).any():
            raise ValueError(
                "No reading is possible: the edges leave a gap, or the prior gives "
                "every path probability 0. Is it smoothed?"
            )
        yield from (Decoding(trellis, number) for number in range(len(batch)))


def _batches(lattices: Iterable[Lattice], beam: int) -> Iterator[list[Lattice]]:
    batch, arcs = [], 0
    for lattice in lattices:
        if isinstance(lattice, Edge):
            raise TypeError("Expected a list of lattices. For one, pass [lattice].")
        length = max((edge[1] for edge in lattice), default=0)
        if length * beam > MAX_NODES:
            raise ValueError(
                f"With this beam a lattice may have {MAX_NODES // beam:,} positions. "
                "Cut the signal into sentences."
            )
        batch.append(lattice)
        if (arcs := arcs + beam * (max(len(lattice), length) + 2)) > ARCS_AT_ONCE:
            yield batch
            batch, arcs = [], 0
    if batch:
        yield batch
