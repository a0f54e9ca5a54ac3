"""`python -m langlib.data` downloads every data set, for work offline."""

import sys

from langlib.data.cache import DataError, fetch, manifest

try:
    for name, entry in manifest().items():
        if "package" in entry:
            print(f"{entry['title']}: {fetch(name)}")
except DataError as error:
    sys.exit(str(error))
