"""Choose a sense for each word: list the combinations lazily, cheapest first."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import TypeVar

from langlib.wordlearning.rules import EVERYTHING, Meaning, Sense, union

MAX_GUESSES = 300

T = TypeVar("T")

Menu = Sequence[Sequence[tuple[float, T]]]
"""For each word, its options and their costs, cheapest first."""

Guess = tuple[Sense | None, ...]
"""A sense for each word. None stands for a new one."""


def cheapest(menus: Sequence[Menu[T]]) -> Iterator[tuple[float, int, tuple[T, ...]]]:
    """The total cost, the number of the menu, and an option for each word."""
    waiting = [
        (sum([options[0][0] for options in menu]), number, 0, (0,) * len(menu))
        for number, menu in enumerate(menus)
    ]
    heapq.heapify(waiting)
    while waiting:
        cost, number, first, picks = heapq.heappop(waiting)
        menu = menus[number]
        yield cost, number, tuple([menu[i][pick][1] for i, pick in enumerate(picks)])
        # Changing only words from `first` on reaches each combination just once.
        for i, pick in enumerate(picks[first:], first):
            if pick + 1 < len(menu[i]):
                extra = menu[i][pick + 1][0] - menu[i][pick][0]
                after = (*picks[:i], pick + 1, *picks[i + 1 :])
                heapq.heappush(waiting, (cost + extra, number, i, after))


def plausible(options: Menu[Sense | None], meanings: list[Meaning]) -> Iterator[Guess]:
    """The assignments that pass rule 1 for some meaning, as any consistent one must.

    Each meaning allows only a few senses, so this is far short of the whole product.
    """
    ranked = [sorted(each, key=itemgetter(0)) for each in options]
    menus = [
        [[o for o in each if not (o[1] and o[1].necessary & absent)] for each in ranked]
        for absent in (~m.symbols for m in meanings)
    ]
    tried = set()
    for _, number, guess in islice(cheapest(menus), MAX_GUESSES):
        possible = union(sense.possible if sense else EVERYTHING for sense in guess)
        if not meanings[number].symbols & ~possible and guess not in tried:
            tried.add(guess)
            yield guess
