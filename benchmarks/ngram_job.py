"""One measurement for `benchmarks.ngram`, in a process of its own. Prints JSON.

Each job imports only its own system, so that the peak memory is that system's.
"""

import json
import math
import os
import re
import resource
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path


def cpu_seconds() -> float:
    return sum(os.times()[:4])  # user and system, with finished children


def best_time(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, "import gc; gc.enable()", number=1, repeat=5))


def langlib_job(train: Path, test: Path, order: int, source: str) -> dict[str, float]:
    from langlib.ngram import NgramModel, TokenFile

    def token_lists(path: Path) -> "map[list[str]]":
        return map(str.split, path.open(encoding="utf-8"))

    began, cpu_began = time.perf_counter(), cpu_seconds()
    lm = NgramModel(order).fit(
        TokenFile(train) if source == "file" else token_lists(train)
    )
    seconds, cpu = time.perf_counter() - began, cpu_seconds() - cpu_began
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
    sentences = list(token_lists(test))
    batch = TokenFile(test) if source == "file" else sentences
    return {
        "fit": seconds,
        "cpu": cpu,
        "memory": peak / 1024,
        "score": best_time(lambda: lm.score(batch).sentence_log10),
        "one": best_time(
            lambda: [lm.score([s]).sentence_log10 for s in sentences[:500]]
        ),
        "perplexity": lm.perplexity(batch),
    }


def kenlm_job(
    train: Path, test: Path, order: int, lmplz: str, memory: str
) -> dict[str, float]:
    import kenlm

    arpa = train.with_suffix(".arpa")
    arpa.unlink(missing_ok=True)
    options = [
        "-o",
        order,
        "-S",
        memory,
        "-T",
        train.parent,
        "--text",
        train,
        "--arpa",
        arpa,
    ]
    began, cpu_began = time.perf_counter(), cpu_seconds()
    subprocess.run([lmplz, *map(str, options)], check=True)
    estimated = time.perf_counter()
    lm = kenlm.Model(str(arpa))
    loaded, cpu = time.perf_counter(), cpu_seconds() - cpu_began
    lines = test.read_text("utf-8").splitlines()
    # score() adds in single precision, too coarse to compare perplexities with.
    logs = [log for line in lines for log, _, _ in lm.full_scores(line)]
    return {
        "fit": loaded - began,
        "cpu": cpu,
        "load": loaded - estimated,
        "memory": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024,
        "score": best_time(
            lambda: [lm.score(line) for line in test.open(encoding="utf-8")]
        ),
        "score lines": best_time(lambda: [lm.score(line) for line in lines]),
        "one": best_time(lambda: [lm.score(line) for line in lines[:500]]),
        "perplexity": 10 ** (-math.fsum(logs) / len(logs)),
    }


def arpa_job(train: Path, test: Path, order: int) -> dict[str, float]:
    from langlib.ngram import NgramModel

    began = time.perf_counter()
    NgramModel.read_arpa(train.with_suffix(".arpa"))
    return {"load": time.perf_counter() - began}


def nltk_job(train: Path, test: Path, order: int) -> dict[str, float]:
    from nltk.lm import KneserNeyInterpolated, counter
    from nltk.lm.preprocessing import padded_everygram_pipeline

    counter.MAX_NGRAMS = 10**8  # the large 5-gram model is over its default limit
    began = time.perf_counter()
    sentences = [line.split() for line in train.open(encoding="utf-8")]
    KneserNeyInterpolated(order).fit(*padded_everygram_pipeline(order, sentences))
    return {"fit": time.perf_counter() - began}


def run(
    job: str, train: Path, test: Path, order: int, *options: str
) -> dict[str, float]:
    command = [sys.executable, "-m", __spec__.name, job, train, test, order, *options]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"The {job} job failed:\n{done.stderr[-2000:]}")
    return dict(json.loads(done.stdout))


if __name__ == "__main__":
    job, train, test, order, *options = sys.argv[1:]
    print(
        json.dumps(
            globals()[f"{job}_job"](Path(train), Path(test), int(order), *options)
        )
    )
