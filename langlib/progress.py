"""A progress bar that appears only when work turns out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 2.0  # seconds before a bar appears


def progress(
    steps: Iterable[T], label: str, unit: str, total: int | None = None
) -> Iterator[T]:
    """Yield the steps, with a bar on stderr once they have taken a while."""
    total = len(steps) if isinstance(steps, Sized) else total
    remaining = iter(steps)
    deadline = time.monotonic() + PATIENCE
    for done, step in enumerate(remaining, start=1):
        yield step
        # A browser's Python has NumPy alone, and no terminal to draw in.
        if (
            time.monotonic() > deadline
            and done != total
            and sys.platform != "emscripten"
        ):
            from tqdm import tqdm

            yield from tqdm(remaining, label, total, False, initial=done, unit=unit)
