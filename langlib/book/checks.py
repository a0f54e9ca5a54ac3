"""Check an exercise without stopping "Run all" when it has not been tried yet."""

import sys
from types import TracebackType

PASSED = "Correct."
UNSOLVED = "Not solved yet"


class check:
    """Put assertions, each with a hint as its message, inside `with check():`.

    A wrong answer raises its hint. A blank one is reported on stderr, which does not
    stop the notebook, and which nbgrader marks as zero.
    """

    def __enter__(self) -> None:
        pass

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> bool:
        if error is None:
            print(PASSED)
        elif isinstance(error, NotImplementedError | NameError):
            reason = str(error) or "fill in the cell above and run it"
            print(f"{UNSOLVED}: {reason}.", file=sys.stderr)
            return True
        return False
