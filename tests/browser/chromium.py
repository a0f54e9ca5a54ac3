"""Find a Chromium for the browser tests. Run as a script, install one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]


def find(playwright):
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen) or sys.exit(f"CHROMIUM={chosen} is not a program.")
    found = map(shutil.which, [*NAMES, playwright.chromium.executable_path])
    return next(filter(None, found), None)


def install():
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().splitlines():
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        subprocess.run([*sudo, "apt-get", "update", "-qq"], check=True)
        subprocess.run([*sudo, "apt-get", "install", "-qqy", "chromium"], check=True)
    else:
        command = [sys.executable, "-m", "playwright", "install", "--with-deps"]
        subprocess.run([*command, "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            install()
        print(find(playwright) or sys.exit("No Chromium: set CHROMIUM to its path."))
