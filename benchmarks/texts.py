"""The test texts of the channel benchmarks, from a folder that the caller names."""

from pathlib import Path

TREEBANKS = {"en": "UD_English-EWT", "sk": "UD_Slovak-SNK", "cs": "UD_Czech-FicTree"}
NTREX = {
    "en": "eng",
    "sk": "slk",
    "cs": "ces",
    "de": "deu",
    "fr": "fra",
    "hr": "hrv",
    "hu": "hun",
    "pl": "pol",
    "sl": "slv",
    "es": "spa",
}


def treebank(folder: Path, language: str, part: str) -> list[str]:
    [path] = (folder / TREEBANKS[language]).glob(f"*-{part}.txt")
    return path.read_text("utf-8").splitlines()


def ntrex(folder: Path, language: str) -> list[str]:
    [path] = (folder / "ntrex").glob(f"*.{NTREX[language]}.txt")
    return path.read_text("utf-8").splitlines()
