"""Cut a message into sentences of tokens, and set aside whatever is not prose."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from langlib.channel.accents import MARKS

MAX_SENTENCE = 60  # tokens; context does not reach further, and a longer one is cut
MAX_WORD = 40  # letters
NUMBER, OTHER = "<number>", "<other>"

_RUN = r"[^\s<>`]"  # a run of these is technical if it has one of the signs in it
_SIGNS = r"""
    :// | mailto: | [@\\=]\w | \w[@\\=] | [^\W_]_+[^\W_] | :: | [a-z]\(\)
  | \w\.(?:[a-z][a-z0-9]{1,4}|[A-Z]{2,4})\b             # site.sk, FILE.PDF
  | \w\.[a-z_]{1,40}[(.]\w                              # os.path.join
  | /[^\s/<>]{1,99}/\w | (?<![\w)])[~.]{0,2}/\w         # paths
  | (?<![\w&])(?:[\#$%]|--)[a-z]{2}                     # #tag, $var, --flag
"""
_TECHNICAL = rf"""
    ```(?s:.*?)(?:```|\Z) | `[^`\n]{{1,500}}` | \{{[^{{}}\n]{{0,200}}\}}
  | <(?i:script|style|code|pre)\b(?s:.*?)(?:</(?i:script|style|code|pre)>|\Z)
  | </?[A-Za-z!][^<>]{{0,2000}}> | &\#?\w{{2,8}}; | \]\([^\s()]{{1,2000}}\)
  | ^[ \t]*+(?:                                         # a line of code
        (?:>>>|\$)[ ] | SELECT[ ](?=[^\n]{{0,200}}[ ]FROM[ ])
      | (?:def|class|import|return)[ ](?=[\w.]+\r?$|[^\n]{{0,80}}[(:;]\r?$)
      | (?:(?:let|var|const|int)[ ])?[\w.\[\]]{{1,40}}+[ ][-+:]?=[ ]
      | (?=[\w.]{{1,80}}+\([^\n]{{0,200}}\);\r?$|[^\n]{{0,200}}\)[ ]?\{{\r?$)
    )[^\n]*
  | (?<!{_RUN})(?!(?:\d\d?\.)?[^\W\d_]++[,.]?(?!{_RUN}))  # no plain word or date
    (?={_RUN}*?(?:{_SIGNS})){_RUN}+
"""
_TOKEN = re.compile(
    rf"""(?P<technical>{_TECHNICAL})
       | (?P<word>(?:[^\W_]++[{MARKS}]*+)++)
       | (?P<gap>\n[ \t\r>]*+\n)
       | [^\s>]""",
    re.VERBOSE | re.MULTILINE,
)
_CAMEL_CASE = re.compile(r"^[a-z]+[A-Z][a-z]")


class Token(NamedTuple):
    start: int
    end: int
    typed: str
    """A word as it was typed, with its accents composed. Empty for anything else."""
    key: str
    """What a language model sees: a word in lower case, a sign, NUMBER or OTHER."""


def sentences(text: str) -> Iterator[list[Token]]:
    """A single line break does not end a sentence, since mail is often wrapped."""
    sentence: list[Token] = []
    for found in _TOKEN.finditer(text):
        kind, piece = found.lastgroup, found[0]
        if kind == "word":
            sentence.append(Token(*found.span(), *_word(piece)))
        elif kind != "gap":
            key = piece if kind is None and piece.isprintable() else OTHER
            sentence.append(Token(*found.span(), "", key))
        is_over = kind == "gap" or piece in ".!?" or len(sentence) == MAX_SENTENCE
        if is_over and sentence:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _word(piece: str) -> tuple[str, str]:
    typed = unicodedata.normalize("NFC", piece)
    key = typed.lower()
    if not key.isalpha() or not len(key) == len(typed) <= MAX_WORD:
        return "", NUMBER if key.isdigit() else OTHER
    if key != typed and _CAMEL_CASE.match(typed):
        return "", OTHER
    return typed, key
