"""Readable probabilistic models of language."""
