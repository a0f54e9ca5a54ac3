"""N-gram models of words or characters, their smoothers and their results."""

from langlib.ngram.corpus import TokenFile
from langlib.ngram.interpolation import JelinekMercer
from langlib.ngram.model import NgramModel
from langlib.ngram.results import Distribution, Scores
from langlib.ngram.smoothing import AddK
from langlib.ngram.table import Table

__all__ = [
    "AddK",
    "Distribution",
    "JelinekMercer",
    "NgramModel",
    "Scores",
    "Table",
    "TokenFile",
]
