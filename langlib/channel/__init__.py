"""The noisy channel: one decoder, and what it can do.

These names need NumPy alone. See also the modules `ocr`, `digits`, `dictation` and
`translation`.
"""

from langlib.channel.accents import strip_accents
from langlib.channel.decoder import Decoding, decode, decode_lattices
from langlib.channel.diacritics import Choice, Restorer, restore_diacritics
from langlib.channel.identify import LANGUAGES, LanguageIdentifier, identify_language
from langlib.channel.lattice import Edge, lattice_of
from langlib.channel.scoring import error_rate

__all__ = [
    "LANGUAGES",
    "Choice",
    "Decoding",
    "Edge",
    "LanguageIdentifier",
    "Restorer",
    "decode",
    "decode_lattices",
    "error_rate",
    "identify_language",
    "lattice_of",
    "restore_diacritics",
    "strip_accents",
]
