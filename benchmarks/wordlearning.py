"""The word-learning simulations too long for a page. Each stores its result."""

import argparse
import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pandas as pd

from langlib.data.stored import store_result
from langlib.wordlearning import (
    BayesianLearner,
    Corpus,
    SiskindLearner,
    learning_curve,
)
from langlib.wordlearning.learner import Learner

Rows = Iterator[dict[str, Any]]

SEEDS = [200, 201, 202]  # none of these was used in choosing the defaults
SWEEPS: dict[str, list[float]] = {
    "words": [250, 1000, 2500, 5000, 10_000],
    "uncertainty": [1, 10, 25, 50, 100],
    "noise": [0, 0.05, 0.1, 0.2],
    "symbols": [50, 250, 1000, 2000],
    "homonymy": [1, 1.25, 1.5, 2],
}


def run(learner: Learner, corpus: Corpus, at_most: int) -> dict[str, Any]:
    """Until 95% is learnt. The time includes making the corpus, and scoring."""
    began = time.process_time()
    curve = learning_curve(learner, corpus, at_most, corpus.words // 10, until=0.95)
    limit = next((p.utterances for p in curve if p.limit >= 0.95), 0)
    return {
        "seed": corpus.seed,
        "utterances": curve[-1].utterances,
        "recall": round(curve[-1].recall, 3),
        "precision": round(curve[-1].precision, 3),
        "limit": limit,
        "seconds": round(time.process_time() - began, 1),
    }


def sensitivity() -> Rows:
    """three synthetic languages for each setting"""
    done: dict[Corpus, dict[str, Any]] = {}
    for parameter, values in SWEEPS.items():
        for value in values:
            for seed in SEEDS:
                setting: Any = {parameter: value}
                if (corpus := Corpus(**setting, seed=seed)) not in done:
                    done[corpus] = run(SiskindLearner(), corpus, 200_000)
                yield {"parameter": parameter, "value": value} | done[corpus]


def settings() -> Rows:
    """three synthetic languages of 500 words, with 10% noise and 1.5 senses a word"""
    changes: list[dict[str, Any]] = [{}, {"freeze": 1}, {"freeze": 2}]
    changes += [{"freeze_empty": 2}, {"empty_weight": 1}, {"spare": 1}, {"spare": 6}]
    for change in [*changes, {"prune_every": 500}]:
        name = ", ".join(f"{k}={v}" for k, v in change.items()) or "the defaults"
        for seed in SEEDS:
            corpus = Corpus(500, noise=0.1, homonymy=1.5, seed=seed)
            yield {"setting": name} | run(SiskindLearner(**change), corpus, 15_000)


def race() -> Rows:
    """three synthetic languages of 1,000 words, with 10% noise"""
    rivals: dict[str, Callable[[], Learner]] = {
        "Bayesian": BayesianLearner,
        "Siskind": SiskindLearner,
        "Siskind, freeze=1": partial(SiskindLearner, freeze=1),
        "Siskind, freeze=2": partial(SiskindLearner, freeze=2),
    }
    for name, make in rivals.items():
        for seed in SEEDS:
            yield {"learner": name} | run(make(), Corpus(noise=0.1, seed=seed), 30_000)


def large() -> Rows:
    """a synthetic language of 10,000 words, with 5% noise and 1.68 senses a word"""
    corpus, learner = (
        Corpus(10_000, noise=0.05, homonymy=1.68, seed=200),
        SiskindLearner(),
    )
    began = time.process_time()
    curve = learning_curve(learner, corpus, 1_500_000, 10_000, until=0.95)
    seconds = round(time.process_time() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    for point in curve:
        row = {name: round(value, 4) for name, value in point._asdict().items()}
        yield row | {"seconds in all": seconds, "peak MB": peak}


def main() -> None:
    experiments = {each.__name__: each for each in [sensitivity, settings, race, large]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=experiments)
    name = parser.parse_args().experiment
    rows, data = list(experiments[name]()), str(experiments[name].__doc__)
    command = f"python -m benchmarks.wordlearning {name}"
    store_result(f"words-{name}", rows, data=data, command=command)
    print(pd.DataFrame(rows).to_string())


if __name__ == "__main__":
    main()
