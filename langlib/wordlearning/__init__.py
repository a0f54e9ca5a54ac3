"""Learning what words mean from the situations in which they are heard."""

from langlib.wordlearning.associative import Fazly, ProposeButVerify, Pursuit
from langlib.wordlearning.bayesian import BayesianLearner
from langlib.wordlearning.composition import compose, fragments, reconstruct
from langlib.wordlearning.corpus import Corpus
from langlib.wordlearning.drawing import draw
from langlib.wordlearning.evaluation import exposures_needed, learning_curve, score
from langlib.wordlearning.expressions import parse, write
from langlib.wordlearning.files import read_utterances
from langlib.wordlearning.siskind import SiskindLearner

__all__ = [
    "BayesianLearner",
    "Corpus",
    "Fazly",
    "ProposeButVerify",
    "Pursuit",
    "SiskindLearner",
    "compose",
    "draw",
    "exposures_needed",
    "fragments",
    "learning_curve",
    "parse",
    "read_utterances",
    "reconstruct",
    "score",
    "write",
]
