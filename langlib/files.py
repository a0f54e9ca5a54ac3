"""Write a file so that nothing is lost if the writing fails."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def written_whole(target: str | os.PathLike[str], overwrite: bool) -> Iterator[Path]:
    """A draft to write into, which takes the target's name only when it is whole."""
    path = Path(target)
    if path.exists() and not overwrite:
        raise FileExistsError(
            f"{path} exists already. To replace it, pass overwrite=True."
        )
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent} to write into.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        yield Path(folder, path.name)
        Path(folder, path.name).replace(path)
