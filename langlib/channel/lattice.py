"""A lattice: every reading of a signal that is worth considering, as a graph."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

Piece = TypeVar("Piece")


class Edge(NamedTuple):
    """One guess: that `token` made the signal from position `start` to `end`."""

    start: int
    end: int
    token: str
    """The empty string stands for no token at all."""
    log_likelihood: float
    """The natural logarithm of P(that part of the signal | token)."""


Lattice: TypeAlias = Sequence[Edge]
"""A reading is a path of edges from position 0 to the last."""

Channel: TypeAlias = Callable[[Piece], Mapping[str, float]]
"""From a piece of the signal to P(piece | token), for each token that could make it."""


def lattice_of(signal: Iterable[Piece], channel: Channel[Piece]) -> Lattice:
    """The lattice of a signal that comes cut into pieces, one for each token."""
    edges = []
    for i, piece in enumerate(signal):
        likelihoods = channel(piece)
        if not isinstance(likelihoods, Mapping):
            raise TypeError("A channel must return a dict from tokens to likelihoods.")
        if not all(0 <= p < math.inf for p in likelihoods.values()):
            raise ValueError(f"A likelihood of {piece!r} is negative or not finite.")
        if not any(likelihoods.values()):
            raise ValueError(f"The channel has no token that could make {piece!r}.")
        edges += [Edge(i, i + 1, t, math.log(p)) for t, p in likelihoods.items() if p]
    return edges
