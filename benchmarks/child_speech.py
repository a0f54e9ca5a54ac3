"""The word learners on real speech to children: the Rollins and Adam corpora."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from langlib.data.stored import store_result
from langlib.wordlearning import (
    BayesianLearner,
    Fazly,
    ProposeButVerify,
    Pursuit,
    SiskindLearner,
    parse,
    score,
)
from langlib.wordlearning.corpus import Utterance
from langlib.wordlearning.expressions import Expression, subtrees, symbols
from langlib.wordlearning.learner import Learner, Lexicon

LEARNERS: dict[str, Callable[[], Learner]] = {
    "Siskind": SiskindLearner,
    "Bayesian": BayesianLearner,
    "Fazly": Fazly,
    "Fazly, best guess": partial(Fazly, threshold=0),
    "Propose-but-Verify": ProposeButVerify,
    "Pursuit": Pursuit,
    "Pursuit, best guess": partial(Pursuit, threshold=0),
}


def rollins(folder: Path) -> tuple[list[Utterance], Lexicon]:
    """Each object in view is one possible meaning."""
    words, objects, gold = (
        list(map(str.split, (folder / f"{name}.txt").read_text("utf-8").splitlines()))
        for name in ["words", "objects", "gold"]
    )
    truth = defaultdict(list)
    for word, thing in filter(None, gold):
        truth[word].append(thing)
    pairs = zip(words, objects, strict=True)
    return [
        Utterance(w, [(o,) for o in seen]) for w, seen in pairs if w and seen
    ], truth


def adam(path: Path) -> Iterator[tuple[list[str], Expression, list[tuple[str, str]]]]:
    """Words, a tree without the logic's variables, and the word behind each symbol."""
    for text, form in re.findall(r"Sent: (.*)\nSem: (.*)", path.read_text("utf-8")):
        tokens = text.lower().split()
        form = re.sub(r"lambda \$\d+_\{[^}]*\}\.", "", form.strip())
        try:
            marked = _without_variables(parse(form))
        except ValueError:
            continue
        if marked:
            places = (symbol.rpartition("_") for symbol in symbols(marked))
            links = [
                (tokens[int(i) - 1], s)
                for s, _, i in places
                if i.isdigit() and int(i) <= len(tokens)
            ]
            words = [token for token in tokens if re.search(r"\w", token)]
            yield words, _without_places(marked), links


def _without_variables(tree: Expression) -> Expression:
    if tree[0].startswith("$") and len(tree) == 1:
        return ()
    return (tree[0], *filter(None, map(_without_variables, tree[1:])))


def _without_places(tree: Expression) -> Expression:
    return (re.sub(r"_\d+$", "", tree[0]), *map(_without_places, tree[1:]))


def evaluate(
    name: str, stream: list[Utterance], truth: Lexicon, closed: bool
) -> Iterator[dict[str, Any]]:
    """By the top symbol of each sense. `closed` ignores words that the truth lacks."""
    for learner_name, make in LEARNERS.items():
        learner = make()
        for utterance in stream:
            learner.observe(*utterance)
        heads = {
            word: [tree[0] for sense in senses for tree in subtrees(parse(sense))[:1]]
            for word, senses in learner.lexicon().items()
            if word in truth or not closed
        }
        found = score(heads, truth)
        figures = {
            "precision": found.precision,
            "recall": found.recall,
            "F": found.f_score,
        }
        yield {"corpus": name, "learner": learner_name} | {
            k: round(v, 2) for k, v in figures.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    rows = list(evaluate("Rollins", *rollins(folder / "frank-rollins/FGT_data"), False))
    examples = [e for e in adam(folder / "adam-lf/adam.all_lf.txt") if e[0]]
    links = Counter(link for *_, each in examples for link in each)
    truth = defaultdict(list)
    for (word, symbol), count in links.items():
        if count >= 3:
            truth[word].append(symbol)
    trees = [tree for _, tree, _ in examples]
    for name, reach in [("Adam, 1 meaning", 0), ("Adam, 5 meanings", 2)]:
        stream = [
            Utterance(words, trees[max(i - reach, 0) : i + reach + 1])
            for i, (words, *_) in enumerate(examples)
        ]
        rows += evaluate(name, stream, truth, True)
    unspoken = sum(any("|" not in s for s in symbols(tree)) for tree in trees) / len(
        trees
    )
    data = (
        f"the Rollins corpus, and {len(trees):,} utterances to Adam, of which "
        f"{unspoken:.0%} have a symbol that belongs to no word"
    )
    command = "python -m benchmarks.child_speech FOLDER"
    store_result("words-real", rows, data=data, command=command)
    print(data, pd.DataFrame(rows).to_string(), sep="\n")


if __name__ == "__main__":
    main()
