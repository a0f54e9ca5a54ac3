"""Put third-party scripts into the site, so that no page asks another host for them."""

import shutil
import tarfile
from pathlib import Path
from typing import NamedTuple

from langlib.data.cache import cached


class Script(NamedTuple):
    """A pinned npm package, and the file in it that a page loads."""

    package: str
    sha256: str
    entry: str
    needs: tuple[str, ...]  # what the entry loads in turn: beginnings of paths


MATHJAX = Script(
    "mathjax@3.2.2",
    "1b9c0a1c44df864e915690558e72adb9cc5203360daefd385084ced3b6c64c09",
    "es5/tex-chtml.js",
    ("LICENSE", "es5/a11y/", "es5/input/", "es5/output/", "es5/sre/", "es5/ui/"),
)


def vendor(script: Script, static: Path) -> str:
    """The script's address under `static`; or on a CDN, if there is no npm."""
    npm = shutil.which("npm")
    if npm is None:
        return f"https://cdn.jsdelivr.net/npm/{script.package}/{script.entry}"
    pack = [npm, "pack", script.package, "--pack-destination"]
    folder = f"vendor/{script.package.replace('@', '-')}"
    with tarfile.open(
        cached(script.package, script.sha256, lambda to: [*pack, to])
    ) as tar:
        for member in tar:
            name = member.name.removeprefix("package/")
            is_needed = name.startswith((script.entry, *script.needs))
            if is_needed and (file := tar.extractfile(member)):
                (static / folder / name).parent.mkdir(parents=True, exist_ok=True)
                (static / folder / name).write_bytes(file.read())
    return f"{folder}/{script.entry}"
