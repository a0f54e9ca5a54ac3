"""Conceptual expressions, such as CAUSE(x, GO(y, TO(x))), as nested tuples.

A tree is (symbol, *arguments), and a variable is a number. The empty tuple is ⊥, the
meaning of a word that adds nothing.
"""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from langlib.text import normalize

Expression: TypeAlias = Any
"""tuple[str, *tuple[Expression, ...]] | int | tuple[()]"""

NOTHING: Expression = ()
MAX_DEPTH = 100
MAX_SYMBOLS = 1000

_TOKEN = re.compile(r"[(),]|[^\s(),]+")
_VARIABLE = re.compile(r"[xyz]|x\d+")


def parse(text: str, *, variables: bool = True) -> Expression:
    """Read an expression. The names x, y, z, x4, x5 and so on are variables."""
    text = normalize(text)
    if text.strip() == "⊥":
        return NOTHING
    tokens = [(found[0], found.start()) for found in _TOKEN.finditer(text)]
    tokens = [("", len(text)), *tokens[::-1]]  # a stack, with the end at the bottom
    names: dict[str, int] = {}

    def fail(problem: str, position: int) -> ValueError:
        excerpt = text[max(position - 30, 0) : position + 30]
        return ValueError(f"{problem} at character {position + 1} of {excerpt!r}.")

    def tree(depth: int) -> Expression:
        name, position = tokens.pop()
        if name in "(),⊥":
            raise fail("Expected a symbol", position)
        if depth > MAX_DEPTH:
            raise fail(f"More than {MAX_DEPTH} levels", position)
        if _VARIABLE.fullmatch(name):
            if not variables:
                raise fail(f"A whole meaning cannot hold the variable {name}", position)
            return names.setdefault(name, len(names))
        arguments: list[Expression] = []
        if tokens[-1][0] == "(":
            while (token := tokens.pop())[0] != ")":
                if token[0] != ("," if arguments else "("):
                    raise fail('Expected "," or ")"', token[1])
                arguments.append(tree(depth + 1))
        return (name, *arguments)

    if sum(token not in "()," for token, _ in tokens) > MAX_SYMBOLS:
        raise ValueError(f"An expression may have {MAX_SYMBOLS:,} symbols.")
    expression = tree(1)
    if len(tokens) > 1:
        raise fail("Expected the end", tokens[-1][1])
    if isinstance(expression, int):
        raise fail("Expected a symbol, not a lone variable,", 0)
    return expression


def as_tree(expression: str | Expression) -> Expression:
    return parse(expression) if isinstance(expression, str) else expression


def write(expression: Expression) -> str:
    expression = as_tree(expression)
    if isinstance(expression, int):
        return "xyz"[expression] if expression < 3 else f"x{expression + 1}"
    if len(expression) < 2:
        return str(expression[0]) if expression else "⊥"
    return f"{expression[0]}({', '.join(map(write, expression[1:]))})"


def subtrees(expression: Expression) -> list[Expression]:
    """Every part that starts with a symbol, the whole included."""
    found = [expression] if expression else []
    for tree in found:  # it grows as we go
        if len(tree) > 1:
            found += [part for part in tree[1:] if type(part) is tuple]
    return found


def symbols(expression: Expression) -> list[str]:
    return [tree[0] for tree in subtrees(expression)]


def arity(expression: Expression) -> int:
    """How many different variables it has."""
    return len({p for t in subtrees(expression) for p in t[1:] if isinstance(p, int)})


def substitute(expression: Expression, arguments: Sequence[Expression]) -> Expression:
    """Put each argument wherever its variable stands."""
    if type(expression) is int:
        return arguments[expression]
    if len(expression) < 2:
        return expression
    return (expression[0], *[substitute(part, arguments) for part in expression[1:]])


def match(pattern: Expression, tree: Expression) -> list[Expression] | None:
    """The arguments that would turn the pattern into the tree, if any would."""
    arguments: list[Expression] = []
    return arguments if _match(pattern, tree, arguments) else None


def _match(pattern: Expression, tree: Expression, arguments: list[Expression]) -> bool:
    if type(pattern) is int:
        if pattern == len(arguments):  # variables are numbered as they first appear
            arguments.append(tree)
        return bool(arguments[pattern] == tree)
    if pattern[0] != tree[0] or len(pattern) != len(tree):
        return False
    for i in range(1, len(tree)):  # noqa: SIM110 (all() is slower, and this is hot)
        if not _match(pattern[i], tree[i], arguments):
            return False
    return True
