"""Score many pairs a batch at a time, to keep memory small and every core busy."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from langlib.arrays import Ints
from langlib.progress import progress

Columns = dict[str, NDArray[Any]]

MAX_THREADS = 4  # beyond this they mostly wait for the interpreter


def in_batches(job: Callable[[Ints], Columns], count: int, size: int) -> Columns:
    """Call `job` on the numbers below `count`, and join the columns that it returns."""
    batches = np.array_split(np.arange(count), -(-count // max(size, 1)))
    if len(batches) == 1:
        return job(batches[0])
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
    try:
        with threadpool_limits(1):  # or BLAS's own threads would fight with ours
            parts = list(
                progress(pool.map(job, batches), "Scoring", "batch", len(batches))
            )
    finally:
        pool.shutdown(cancel_futures=True)  # so that an interrupt stops the work
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
