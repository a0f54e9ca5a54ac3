"""Store Kneser-Ney's perplexity on WikiText-2 beside KenLM's, for chapter 2."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.ngram_job import run
from langlib.data.stored import store_result, stored_result
from langlib.ngram import NgramModel, TokenFile


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "wikitext", type=Path, help="the folder of valid.txt and test.txt"
    )
    parser.add_argument("--lmplz", default="lmplz")
    args = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        train, test = Path(folder, "valid.txt"), Path(folder, "test.txt")
        for path in (train, test):
            # KenLM refuses <unk> in training, and takes blank lines for sentences.
            text = (
                (args.wikitext / path.name).read_text("utf-8").replace("<unk>", "UNK")
            )
            path.write_text(
                "".join(f"{line}\n" for line in text.split("\n") if line.strip()),
                "utf-8",
            )
        for order in (2, 3, 4, 5):
            ours = NgramModel(order).fit(TokenFile(train)).perplexity(TokenFile(test))
            theirs = run("kenlm", train, test, order, args.lmplz, "100M")["perplexity"]
            rows.append({"order": order, "langlib": ours, "KenLM": theirs})
    store_result(
        "kenlm-agreement",
        rows,
        data="WikiText-2, trained on its validation part and scored on its test part",
        command="python -m benchmarks.wikitext WIKITEXT_FOLDER",
    )
    print(stored_result("kenlm-agreement").table)


if __name__ == "__main__":
    main()
