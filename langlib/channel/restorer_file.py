"""A restorer's knowledge as a file: NumPy's .npz, holding numbers and UTF-8 alone."""

import io
import os
import zlib
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from langlib.channel.knowledge import Knowledge, Windows
from langlib.channel.lexicon import Inflections
from langlib.files import written_whole

FORMAT = 1
MAX_BYTES = 1_000_000_000  # unpacked


def write(path: str | os.PathLike[str], knowledge: Knowledge, overwrite: bool) -> None:
    frequency, inflections, words, endings = knowledge
    parts: dict[str, Any] = {
        "vocabulary": list(frequency),
        "frequency": np.array(list(frequency.values())),
        **inflections._asdict(),
        **{f"word_{name}": part for name, part in words._asdict().items()},
        **{f"ending_{name}": part for name, part in endings._asdict().items()},
    }
    arrays: dict[str, Any] = {
        name: np.asfortranarray(part)  # columns compress better than rows
        if isinstance(part, np.ndarray)
        else np.frombuffer("\n".join([*part, ""]).encode(), np.uint8)
        for name, part in parts.items()
    }
    packed = io.BytesIO()
    np.savez_compressed(packed, format=FORMAT, **arrays)
    with written_whole(path, overwrite) as draft:
        draft.write_bytes(packed.getvalue())


def read(path: str | os.PathLike[str]) -> Knowledge:
    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_BYTES:,} bytes")
        with np.load(path, allow_pickle=False) as arrays:
            if arrays["format"] != FORMAT:
                raise ValueError(f"it has format {arrays['format']}; upgrade langlib")
            return _knowledge({name: _unpack(arrays[name]) for name in arrays})
    except (
        BadZipFile,
        EOFError,
        IndexError,
        KeyError,
        MemoryError,
        NotImplementedError,
        TypeError,
        ValueError,
        zlib.error,
    ) as error:
        raise ValueError(
            f"{path} is damaged, or is not a saved Restorer: {error}."
        ) from error


def _unpack(array: Any) -> Any:
    if array.dtype == np.uint8:
        return array.tobytes().decode().split("\n")[:-1]
    if not (np.isfinite(array) & (array >= 0)).all():
        raise ValueError("a number is negative or not finite")
    return array


def _knowledge(parts: dict[str, Any]) -> Knowledge:
    inflections = Inflections(*(parts[name] for name in Inflections._fields))
    words, endings = (
        Windows(*(parts[f"{kind}_{name}"] for name in Windows._fields))
        for kind in ["word", "ending"]
    )
    for n, (tokens, rows, times) in [(2, words), (3, endings)]:
        if np.shape(rows) != (len(times), n) or not rows.max() < len(tokens):
            raise ValueError("its counts do not match its words")
    sizes = [len(parts[name]) for name in Inflections._fields]
    if len(set(sizes[:3])) > 1 or len(set(sizes[3:])) > 1:
        raise ValueError("its stems or endings do not match their weights")
    frequency = dict(zip(parts["vocabulary"], parts["frequency"].tolist(), strict=True))
    return Knowledge(frequency, inflections, words, endings)
