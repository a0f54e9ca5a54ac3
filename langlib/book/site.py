"""The Sphinx extension that turns the master notebooks into the website."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

import langlib
from langlib.book.edition import edition_text
from langlib.book.vendor import MATHJAX, vendor
from langlib.book.widgets import STATIC_SWITCH

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", prepare)
    app.connect("env-get-outdated", pages_that_paste)
    app.connect("source-read", use_reader_edition)
    app.connect("html-page-context", drop_thebe)
    app.connect("build-finished", replace_downloads)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def prepare(app: Sphinx, config: Config) -> None:
    os.environ |= {STATIC_SWITCH: "1", "TQDM_DISABLE": "1"}  # kernels inherit these
    config.mathjax_path = vendor(MATHJAX, Path(app.outdir, "_static"))
    if config.mathjax_path.startswith("https:"):
        logger.info(f"npm was not found, so pages will load {config.mathjax_path}")


def pages_that_paste(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """Sphinx cannot tell that the replication page changes with the chapters."""
    return [name for name in env.found_docs if name.endswith("replication")]


def use_reader_edition(app: Sphinx, page: str, source: list[str]) -> None:
    if str(app.env.doc2path(page)).endswith(".ipynb"):
        source[0] = edition_text(source[0], keep_guards=True)
        for file in Path(langlib.__file__).parent.rglob("*.*"):
            if "__pycache__" not in file.parts:  # outputs go stale when langlib changes
                app.env.note_dependency(str(file))


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], *_: object
) -> None:
    """Jupyter Book adds this unused feature's scripts twice, which is a page error."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes}".lower()
    ]


def replace_downloads(app: Sphinx, error: Exception | None) -> None:
    """Sphinx offers each source file for download, and a master has the answers."""
    downloads = Path(app.outdir, "_sources")
    for download in downloads.rglob("*.ipynb"):
        master = Path(app.srcdir, download.relative_to(downloads))
        if master.exists():
            download.write_text(edition_text(master.read_text("utf-8")), "utf-8")
