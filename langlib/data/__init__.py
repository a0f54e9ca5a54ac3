"""The book's data sets and stored results."""

from langlib.data.cache import TABLES, DataError, manifest
from langlib.data.sotu import Address, sotu_split, state_of_the_union

__all__ = [
    "TABLES",
    "Address",
    "DataError",
    "manifest",
    "sotu_split",
    "state_of_the_union",
]
