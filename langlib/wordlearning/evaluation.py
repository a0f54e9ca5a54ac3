"""Score any learner against the truth, as it hears more and more."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from langlib.progress import progress
from langlib.wordlearning.corpus import Corpus
from langlib.wordlearning.learner import Learner, Lexicon


class Score(NamedTuple):
    right: int
    false: int
    missed: int

    @property
    def recall(self) -> float:
        """The share of the true senses that were learnt."""
        return self.right / max(self.right + self.missed, 1)

    @property
    def precision(self) -> float:
        """The share of the learnt senses that are true."""
        return self.right / (self.right + self.false) if self.false else 1.0

    @property
    def f_score(self) -> float:
        return 2 * self.right / max(2 * self.right + self.false + self.missed, 1)


def score(learnt: Lexicon, truth: Lexicon) -> Score:
    """A sense is right only if its whole expression is."""
    found, wanted = (
        {(w, s.replace(" ", "")) for w, senses in lexicon.items() for s in senses}
        for lexicon in [learnt, truth]
    )
    return Score(len(found & wanted), len(found - wanted), len(wanted - found))


class Checkpoint(NamedTuple):
    utterances: int
    recall: float
    precision: float
    limit: float
    """The recall of a learner that needs just one clean exposure to each sense."""


def learning_curve(
    learner: Learner,
    corpus: Corpus,
    utterances: int,
    every: int = 100,
    *,
    until: float = 1.0,
    nouns_only: bool = False,
) -> list[Checkpoint]:
    """Scores after each `every` utterances. It stops early at a recall of `until`.

    `nouns_only` scores just the words whose every sense is a single symbol.
    """
    if every < 1:
        raise ValueError(f"every must be at least 1, not {every}.")
    truth = corpus.lexicon()
    if nouns_only:
        truth = {w: s for w, s in truth.items() if not set("".join(s)) & set("(⊥")}
    scored = {rank for rank, (word, _) in enumerate(corpus.senses) if word in truth}
    unseen, stream, curve = set(scored), corpus.with_answers(), []
    for start in progress(range(0, utterances, every), "Listening", "batch"):
        heard = min(start + every, utterances)
        for utterance, ranks in islice(stream, heard - start):
            learner.observe(*utterance)
            unseen.difference_update(ranks)
        learnt = learner.lexicon()
        now = score({w: s for w, s in learnt.items() if w in truth}, truth)
        curve.append(
            Checkpoint(heard, now.recall, now.precision, 1 - len(unseen) / len(scored))
        )
        if now.recall >= until:
            break
    return curve


def exposures_needed(
    learner: Learner, corpus: Corpus, utterances: int, every: int = 10
) -> Iterator[tuple[int, int]]:
    """For each word learnt: when it was first heard, and how many hearings it took."""
    truth = corpus.lexicon()
    first: dict[str, int] = {}
    hearings = dict.fromkeys(truth, 0)
    for i, (words, meanings) in enumerate(islice(corpus, utterances), start=1):
        learner.observe(words, meanings)
        for word in set(words) & hearings.keys():
            first.setdefault(word, i)
            hearings[word] += 1
        if i % every == 0:
            for word, senses in learner.lexicon().items():
                if word in hearings and senses == truth[word]:
                    yield first[word], hearings.pop(word)
