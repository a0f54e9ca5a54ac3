"""How long each widget takes to redraw, in a kernel and on the built site."""

import argparse
import gzip
import json
import shutil
from pathlib import Path
from statistics import median

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parents[1]

# Each widget is put through every setting as it is made, before any frame is cached.
IN_KERNEL = """
import itertools, json, time
from langlib.book.widgets import Widget

timings, make = {}, Widget.live

def timed(self):
    box = make(self)
    times = timings[self.draw.__name__] = []
    controls = list(self.controls.values())
    for positions in itertools.product(*(range(len(c.values)) for c in controls)):
        for each, position in zip(box.children, positions):
            if each.value != position:
                began = time.perf_counter()
                each.value = type(each.value)(position)
                times.append(1000 * (time.perf_counter() - began))
    return box

Widget.live = timed
"""

# From the event until the new frame has been laid out and painted.
ON_SITE = """async (widget) => {
  const times = [];
  widget.scrollIntoView({behavior: "instant"});
  for (const control of widget.querySelectorAll("[data-names]"))
    for (const position of JSON.parse(control.dataset.names).keys()) {
      await new Promise(requestAnimationFrame);
      const began = performance.now();
      control.value = position;
      control.checked = Boolean(position);
      control.dispatchEvent(new Event("input"));
      await new Promise((done) => setTimeout(done));
      times.push(performance.now() - began);
    }
  return times;
}"""


def in_kernel(master: Path) -> dict[str, list[float]]:
    notebook = nbformat.read(master, 4)
    report = new_code_cell("print(json.dumps(timings))")
    notebook.cells = [new_code_cell(IN_KERNEL), *notebook.cells, report]
    NotebookClient(notebook).execute()
    return dict(json.loads(report.outputs[0].text))


def on_site(page: Page, html: Path) -> list[list[float]]:
    page.goto(html.as_uri())
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
    return [each.evaluate(ON_SITE) for each in page.locator(".langlib-widget").all()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    args = parser.parse_args()
    masters = sorted((ROOT / "chapters").glob("**/[0-9i]*.ipynb"))
    kernels = {m: in_kernel(m) for m in masters if ".ipynb_checkpoints" not in m.parts}
    print("| Page (kB gzipped) | Widget | Kernel, ms | Site, ms |\n|---|---|---|---|")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=args.chromium).new_page()
        for master, kernel in kernels.items():
            html = ROOT / "_build/html" / master.relative_to(ROOT).with_suffix(".html")
            size = len(gzip.compress(html.read_bytes())) // 1000
            for name, site in zip(kernel, on_site(page, html), strict=True):
                cells = (
                    f"{median(t):.0f} / {max(t):.0f}" for t in (kernel[name], site)
                )
                print(f"| {master.stem} ({size}) | `{name}` |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
