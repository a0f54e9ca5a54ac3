"""What a model answers with: the scores of a text, and a next-word distribution."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from langlib.arrays import Bools, Floats, Ints
from langlib.markup import html_table
from langlib.ngram.vocabulary import Vocabulary

ROWS_SHOWN = 30


@dataclass(frozen=True, repr=False, eq=False)
class Scores:
    """A model's verdict on each token of a text, each sentence's `</s>` included."""

    probability: Floats
    """P(w | h) for each token."""
    matched: Ints
    """The length of the longest listed n-gram that ends at each token."""
    _ids: Ints
    _vocabulary: Vocabulary

    @cached_property
    def surprisal(self) -> Floats:
        """-log2 P(w | h) for each token, in bits. Infinite for an impossible one."""
        with np.errstate(divide="ignore"):
            return 0 - np.log2(self.probability)

    @property
    def cross_entropy(self) -> float:
        """The mean surprisal, in bits per token."""
        return float(self.surprisal.mean())

    @property
    def perplexity(self) -> float:
        """Two to the power of the cross-entropy."""
        return float(np.exp2(self.cross_entropy))

    @property
    def known_perplexity(self) -> float:
        """The perplexity of the tokens that are in the vocabulary."""
        return float(np.exp2(self.surprisal[~self.unknown].mean()))

    @property
    def tokens(self) -> list[str]:
        """The tokens as the model saw them: an unknown word is `<unk>`."""
        return [self._vocabulary.words[i] for i in self._ids.tolist()]

    @property
    def unknown(self) -> Bools:
        """Which tokens are not in the vocabulary."""
        unknown: Bools = self._ids == self._vocabulary.unknown
        return unknown

    @property
    def sentence_log10(self) -> Floats:
        """log10 of each sentence's probability: what KenLM calls its score."""
        (ends,) = (self._ids == self._vocabulary.end).nonzero()
        bits = np.add.reduceat(self.surprisal, np.append(0, ends[:-1] + 1))
        log10: Floats = -bits * np.log10(2)
        return log10

    def __len__(self) -> int:
        return len(self._ids)

    def __repr__(self) -> str:
        return (
            f"{len(self):,} tokens, {self.unknown.sum():,} unknown: "
            f"{self.cross_entropy:.2f} bits each, perplexity {self.perplexity:,.2f}"
        )

    def _repr_html_(self) -> str:
        tokens = [self._vocabulary.words[i] for i in self._ids[:ROWS_SHOWN]]
        rows = zip(tokens, self.probability, self.surprisal, self.matched, strict=False)
        cut = f"The first {ROWS_SHOWN} of " if len(self) > ROWS_SHOWN else ""
        header = ["token", "probability", "bits", "n-gram matched"]
        return html_table(header, rows, f"{cut}{self!r}.")


class Distribution(dict[str, float]):
    """Every word and its probability, the likeliest first."""

    column = "word"

    def top(self, n: int = 10) -> dict[str, float]:
        """The n likeliest words."""
        return dict(islice(self.items(), n))

    def __repr__(self) -> str:
        more = f" and {len(self) - 10:,} more" if len(self) > 10 else ""
        return f"{self.top()}{more}"

    def _repr_html_(self) -> str:
        likely = [(word, p) for word, p in self.top().items() if p > 0]
        rest = max(1 - sum(p for _, p in likely), 0)
        others = len(self) - len(likely)
        note = f"The other {others:,} share {round(rest, 6):.3g}." if others else ""
        return html_table([self.column, "probability"], likely, note)
