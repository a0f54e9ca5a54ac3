"""Kneser-Ney beside KenLM and NLTK, at about 1M and 10M tokens. Linux only."""

import argparse
import gzip
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tqdm import tqdm

from benchmarks.ngram_job import run
from langlib.data import state_of_the_union
from langlib.text import tokenize


def corpora(gcide: Path) -> Iterator[tuple[str, str, list[str], list[str]]]:
    """A name, lmplz's memory setting, and the lines to train and to test on."""
    lines = [
        " ".join(s) for address in state_of_the_union() for s in address.sentences()
    ]
    yield "State of the Union", "100M", lines[::2], lines[1::2]
    with gzip.open(gcide, "rt", encoding="utf-8", errors="replace") as file:
        tokenized = (tokenize(line, lower=False, punctuation=True) for line in file)
        lines = [" ".join(tokens) for tokens in tokenized if tokens]
    yield "GCIDE", "1G", [line for i, line in enumerate(lines) if i % 20], lines[::20]


def compare(
    train: Path, test: Path, order: int, memory: str, args: argparse.Namespace
) -> dict[str, str]:
    jobs = [("kenlm", args.lmplz, memory), ("langlib", "file"), ("langlib", "lists")]
    rounds = [
        [run(job, train, test, order, *options) for job, *options in jobs]
        for _ in tqdm(range(args.rounds), f"Order {order}", leave=False)
    ]
    kenlm, file, lists = (
        {key: median(result[key] for result in results) for key in results[0]}
        for results in zip(*rounds, strict=True)
    )
    load = run("arpa", train, test, order)["load"]
    gap = abs(file["perplexity"] / kenlm["perplexity"] - 1)
    peak = max(file["memory"], lists["memory"])
    column = {
        "Perplexity, relative gap to KenLM": f"{gap:.0e}",
        "Fit: `lmplz` and loading, seconds": f"{kenlm['fit']:.2f}",
        "Fit from a `TokenFile`, speed": f"{kenlm['fit'] / file['fit']:.1f}x",
        "The same, in processor time": f"{kenlm['cpu'] / file['cpu']:.1f}x",
        "Fit from lists, speed": f"{kenlm['fit'] / lists['fit']:.1f}x",
        "Peak memory: `lmplz`, MB": f"{kenlm['memory']:.0f}",
        "Peak memory, ours over its": f"{peak / kenlm['memory']:.2f}x",
        "Score a `TokenFile`, speed": f"{kenlm['score'] / file['score']:.2f}x",
        "Score lists, speed": f"{kenlm['score lines'] / lists['score']:.2f}x",
        "Score one sentence a call, speed": f"{kenlm['one'] / lists['one']:.3f}x",
        "Read an ARPA file, speed": f"{kenlm['load'] / load:.2f}x",
    }
    if not args.skip_nltk:
        nltk = run("nltk", train, test, order)["fit"]
        column["Fit beside NLTK, speed (file / lists)"] = (
            f"{nltk / file['fit']:.0f}x / {nltk / lists['fit']:.0f}x"
        )
    return column


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lmplz", default="lmplz")
    parser.add_argument("--gcide", type=Path, default="/usr/share/dictd/gcide.dict.dz")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--skip-nltk", action="store_true", help="it takes minutes")
    args = parser.parse_args()
    columns = {}
    with tempfile.TemporaryDirectory() as folder:
        train, test = Path(folder, "train.txt"), Path(folder, "test.txt")
        for name, memory, train_lines, test_lines in corpora(args.gcide):
            train.write_text("\n".join(train_lines) + "\n", "utf-8")
            test.write_text("\n".join(test_lines) + "\n", "utf-8")
            millions = sum(line.count(" ") + 1 for line in train_lines) / 1e6
            for order in (3, 5):
                heading = f"{name}, {millions:.1f}M, {order}-gram"
                columns[heading] = compare(train, test, order, memory, args)
    print("| |", " | ".join(columns), "|\n|---" + "|---" * len(columns) + "|")
    for row in next(iter(columns.values())):
        print(
            "|", row, "|", " | ".join(column[row] for column in columns.values()), "|"
        )


if __name__ == "__main__":
    main()
