"""Sum over everything hidden in a tree, from the leaves up (Felsenstein's pruning).

For a pair of properties a language is one of nine kinds: no, yes or unknown for each.
So many subtrees look alike, and each look is worked out once and then counted.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from langlib.arrays import Ints, Keys
from langlib.typology.tree import Tree

KINDS = 9  # 3 * a + b
BLANK = 8  # neither is known
FLOOR = -40.0  # log of the smallest share of a message that is kept

Messages = NDArray[np.floating[Any]]
"""Indexed by node, hidden state, and the setting of the parameters."""


class Level(NamedTuple):
    """The different subtrees at one depth, for a batch of pairs."""

    pair: Ints
    children: csr_array
    """How many of each kind of language, and of each subtree below, each one has."""


class Forest(NamedTuple):
    """One tree, as each pair of a batch sees it."""

    levels: list[Level]
    """From the deepest groups up to the families."""
    families: csr_array
    """For each pair, how many families have each look."""

    def select(self, pairs: Ints) -> "Forest":
        """The forest of some of the pairs, which are in rising order."""
        if len(pairs) == self.families.shape[0]:
            return self
        leaves = (KINDS * pairs[:, None] + np.arange(KINDS)).ravel()
        levels, kept = [], np.empty(0, int)
        for pair, children in self.levels:
            columns = np.r_[leaves, KINDS * self.families.shape[0] + kept]
            kept = np.flatnonzero(np.isin(pair, pairs))
            owner = np.searchsorted(pairs, pair[kept])
            levels.append(Level(owner, children[kept][:, columns]))
        return Forest(levels, self.families[pairs][:, kept])


def prune(
    forest: Forest, leaves: Messages, branch: Callable[[Messages, Level], Messages]
) -> Messages:
    """log P(a family's languages | the hidden state above it), for each look.

    `leaves` holds log P(a language | its parent's state), for each pair and kind.
    `branch` turns P(data | a group's state) into P(data | its parent's state).
    """
    sent = leaves[:0]
    for level in forest.levels:
        # Children are independent given their parent, so their logarithms add.
        below = add_up(level.children, np.concatenate([leaves, sent]))
        largest = below.max(axis=1, keepdims=True)  # taken out, or exp would underflow
        likelihood = np.exp(np.maximum(below - largest, FLOOR))
        sent = np.log(branch(likelihood, level)) + largest
    return sent


def add_up(counts: csr_array, messages: Messages) -> Messages:
    totals = counts @ messages.reshape(len(messages), math.prod(messages.shape[1:]))
    return np.asarray(totals).reshape(-1, *messages.shape[1:])


def grow(tree: Tree, a: Ints, b: Ints) -> Forest:
    """The forest for the pairs of rows of `a` and `b`."""
    kinds = 3 * a + b
    pair, language = np.nonzero(kinds != BLANK)
    leaf = KINDS * pair + kinds[pair, language]
    home = tree.home[language]
    leaf_marks = np.tile(_scramble(np.arange(1, KINDS + 1, dtype=np.uint64)), len(a))
    depth, size = tree.depth[home], len(tree.parent)
    # The groups just below: (pair, parent) as one number, their look, each look's mark.
    above, look, marks = np.empty(0, int), np.empty(0, int), np.empty(0, np.uint64)
    levels = []
    for level in range(depth.max(initial=1), 0, -1):
        here = depth == level
        child = np.r_[leaf[here], look + len(leaf_marks)]
        marks = np.r_[leaf_marks, marks]
        nodes, node = np.unique(
            np.r_[size * pair[here] + home[here], above], return_inverse=True
        )
        children = _tally(node, child, len(nodes), len(marks))
        # Groups with the same children get the same sum of 64-bit marks.
        sums = np.zeros(len(nodes), np.uint64)
        np.add.at(sums, node, marks[child])
        owner, group = np.divmod(nodes, size)
        marks, first, look = np.unique(
            _scramble(sums + owner.astype(np.uint64)),
            return_index=True,
            return_inverse=True,
        )
        levels.append(Level(owner[first], children[first]))
        above = size * owner + tree.parent[group]
    families = _tally(above // size, look, len(a), len(marks)).astype(float)
    return Forest(levels, families)


def _tally(rows: Ints, columns: Ints, height: int, width: int) -> csr_array:
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), (height, width))


def _scramble(numbers: Keys) -> Keys:
    """SplitMix64's finish, so that different sums get unrelated marks."""
    for shift, factor in [(30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)]:
        numbers = (numbers ^ (numbers >> np.uint64(shift))) * np.uint64(factor)
    return numbers ^ (numbers >> np.uint64(31))
