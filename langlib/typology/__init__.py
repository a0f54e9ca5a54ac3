"""Typological implications: Daumé and Campbell's models, and one of coevolution."""

from langlib.typology.cldf import read_cldf
from langlib.typology.database import Database
from langlib.typology.datasets import grambank, wals
from langlib.typology.evidence import Evidence, examine
from langlib.typology.maps import Map, world_map
from langlib.typology.search import find_implications
from langlib.typology.table import read_table

__all__ = [
    "Database",
    "Evidence",
    "Map",
    "examine",
    "find_implications",
    "grambank",
    "read_cldf",
    "read_table",
    "wals",
    "world_map",
]
