"""Store bits per character of n-gram models beside GPT-2, for chapter 2.

Needs `pip install torch transformers`. The test text is newer than GPT-2, so neither
model has seen it. Each model predicts each paragraph, and its end, from nothing.
"""

import math

import torch
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer

from langlib.data import state_of_the_union
from langlib.data.stored import store_result, stored_result
from langlib.ngram import NgramModel
from langlib.text import characters

FIRST_TEST_YEAR = 2020
MAX_ORDER = 12
GPT2 = "openai-community/gpt2"


def gpt2_bits(paragraphs: list[str]) -> float:
    tokenizer = AutoTokenizer.from_pretrained(GPT2)
    model = AutoModelForCausalLM.from_pretrained(GPT2).eval()
    nats = 0.0
    for paragraph in tqdm(paragraphs, "GPT-2"):
        ids = torch.tensor(
            [[tokenizer.bos_token_id, *tokenizer.encode(paragraph + "\n")]]
        )
        with torch.no_grad():
            nats += float(model(ids, labels=ids).loss) * (ids.shape[1] - 1)
    return nats / math.log(2)


def main() -> None:
    train: list[list[str]] = []
    test: list[list[str]] = []
    for address in state_of_the_union():
        paragraphs = (characters(p, lower=False) for p in address.speech.split("\n\n"))
        (train if address.year < FIRST_TEST_YEAR else test).extend(
            filter(None, paragraphs)
        )
    lm = NgramModel(MAX_ORDER).fit(train)
    rows: list[dict[str, str | float]] = [
        {"model": "Kneser-Ney", "order": n, "bits": lm.derive(n).cross_entropy(test)}
        for n in tqdm(range(1, MAX_ORDER + 1), "N-grams")
    ]
    bits = gpt2_bits(["".join(paragraph) for paragraph in test]) / len(lm.score(test))
    store_result(
        "ngrams-and-gpt2",
        [*rows, {"model": "GPT-2", "bits": bits}],
        data=f"the State of the Union addresses from {FIRST_TEST_YEAR} on",
        command="python -m benchmarks.neural",
    )
    print(stored_result("ngrams-and-gpt2").table)


if __name__ == "__main__":
    main()
