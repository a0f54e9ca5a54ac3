"""Put the meanings of words together, and take the meaning of a sentence apart."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import permutations

from langlib.wordlearning.expressions import (
    MAX_SYMBOLS,
    NOTHING,
    Expression,
    arity,
    as_tree,
    match,
    substitute,
    subtrees,
    symbols,
)

MAX_STEPS = 20_000
MAX_COMPOSED = 8

Cut = tuple[Expression, tuple[Expression, ...]]
"""The top of a tree, and the parts that its variables stand for."""
Partial = tuple[Expression, tuple[Expression, ...], int]
"""The same, with how many more symbols may be kept."""


class TooHard(ValueError):
    """A search has used up its steps."""


class Budget:
    def __init__(self, steps: int = MAX_STEPS) -> None:
        self.steps = self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooHard(f"The search needs more than {self.steps:,} steps.")


def compose(meanings: Sequence[Expression]) -> set[Expression]:
    """Every tree that uses each meaning once, in one another's variables."""
    parts = [(tree, arity(tree)) for tree in map(as_tree, meanings) if tree != NOTHING]
    if sum(holes for _, holes in parts) != len(parts) - 1:
        return set() if parts else {NOTHING}
    if len(parts) > MAX_COMPOSED:
        raise TooHard(f"compose takes at most {MAX_COMPOSED} meanings other than ⊥.")
    return set(map(build, permutations(parts))) - {None}


def build(parts: Sequence[tuple[Expression, int]]) -> Expression | None:
    """Each part takes the trees before it as arguments, as on a stack calculator."""
    stack: list[Expression] = []
    for meaning, holes in parts:
        if holes > len(stack):
            return None
        if holes:
            stack[-holes:] = [substitute(meaning, stack[-holes:])]
        else:
            stack.append(meaning)
    return stack[0]


def derivations(
    choices: Sequence[Collection[Expression]],
    meaning: Expression,
    budget: Budget,
    blanks: int = 0,
    invent: Callable[[Expression], Iterable[Cut]] = lambda _: (),
) -> Iterator[tuple[Expression, ...]]:
    """Ways to compose the meaning, from the top down, with one of each word's choices.

    `blanks` more words may mean ⊥, or whatever `invent` cuts from a tree. Each way
    yields what they meant.
    """

    def cover(
        trees: list[Expression], unused: list[Collection[Expression]], blanks: int
    ) -> Iterator[tuple[Expression, ...]]:
        if not trees and all(NOTHING in options for options in unused):
            yield (NOTHING,) * blanks
        if not 0 < len(trees) <= len(unused) + blanks:
            return
        budget.spend()
        tree, later = trees[0], trees[1:]
        for i, options in enumerate(unused):
            for option in options:
                if option and option[0] == tree[0] and options not in unused[:i]:
                    below = match(option, tree)
                    if below is not None:
                        yield from cover(
                            below + later, unused[:i] + unused[i + 1 :], blanks
                        )
        for top, parts in invent(tree) if blanks else ():
            for rest in cover([*parts, *later], unused, blanks - 1):
                yield top, *rest

    return cover([meaning] if meaning else [], list(choices), blanks)


def occurs(expression: Expression, parts: Iterable[Expression]) -> bool:
    """Whether an expression fits the top of any of these trees. ⊥ fits anywhere."""
    tops = (tree for tree in parts if tree[0] == expression[0])
    return not expression or any(match(expression, tree) is not None for tree in tops)


def cuts(
    tree: Expression,
    budget: Budget,
    allowed: Collection[str] | None = None,
    size: int = MAX_SYMBOLS,
) -> list[Cut]:
    """Each way to keep the top of a tree: at most `size` symbols, all allowed."""

    def keep(
        tree: Expression, below: tuple[Expression, ...], left: int
    ) -> list[Partial]:
        if not left or (allowed is not None and tree[0] not in allowed):
            return []
        tops: list[Partial] = [(tree[:1], below, left - 1)]
        for part in tree[1:]:
            tops = [
                ((*top, option), now_below, now_left)
                for top, below, left in tops
                for option, now_below, now_left in keep_or_cut(part, below, left)
            ]
        return tops

    def keep_or_cut(
        part: Expression, below: tuple[Expression, ...], left: int
    ) -> list[Partial]:
        # A part that equals an earlier one may be a copy, and so share its variable.
        copies = [
            (i, below, left) for i, earlier in enumerate(below) if earlier == part
        ]
        options = [
            (len(below), (*below, part), left),
            *copies,
            *keep(part, below, left),
        ]
        budget.spend(len(options))
        return options

    return [(top, below) for top, below, _ in keep(tree, (), size)]


def fragments(meaning: Expression) -> set[Expression]:
    """Everything that one word could have added to this meaning."""
    budget = Budget()
    return {top for tree in subtrees(as_tree(meaning)) for top, _ in cuts(tree, budget)}


def reconstruct(
    meaning: Expression, wanted: Collection[str], budget: Budget | None = None
) -> set[Expression]:
    """The fragments of a meaning whose symbols are exactly those wanted."""
    wanted, budget = set(wanted), budget or Budget()
    starts = {tree for tree in subtrees(as_tree(meaning)) if tree[0] in wanted}
    tops = (top for tree in starts for top, _ in cuts(tree, budget, wanted))
    return {top for top in tops if set(symbols(top)) == wanted} if wanted else {NOTHING}
