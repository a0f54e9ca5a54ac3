"""Translated messages of free software, as pairs of English and another language."""

import gettext
import io
import re
from fnmatch import fnmatch
from zipfile import ZipFile

from langlib.data.cache import fetch

_MARKUP = re.compile(
    r"</?[A-Za-z][^<>]*>|&\w+;|%(?:\(\w+\)|\d\$)?[a-z\d]|\{\w*\}|\$[\w.|]+"
)
_SHORTCUT = re.compile(r"[_&~](?=[^\W\d_])")  # marks the key that chooses a menu item


def read_catalogue(data: bytes) -> list[tuple[str, str]]:
    """The translated messages of a gettext .mo file, without markup or placeholders."""
    messages = vars(gettext.GNUTranslations(io.BytesIO(data)))["_catalog"]
    pairs = [
        (_prose(re.split(r"[\x04^]", english)[-1]), _prose(other))
        for english, other in messages.items()
        if english and isinstance(english, str)
    ]
    return [(english, other) for english, other in pairs if other and english != other]


def django_messages(language: str) -> list[tuple[str, str]]:
    """Django's messages in English and in a language such as "sk", sorted."""
    with ZipFile(fetch("django")) as wheel:
        names = [n for n in wheel.namelist() if fnmatch(n, f"*/locale/{language}/*.mo")]
        if not names:
            raise ValueError(f"Django has no translation with the code {language!r}.")
        return sorted({pair for n in names for pair in read_catalogue(wheel.read(n))})


def _prose(message: str) -> str:
    return " ".join(_SHORTCUT.sub("", _MARKUP.sub(" ", message)).split())
