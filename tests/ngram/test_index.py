import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from langlib.ngram.counts import MAX_TOKENS, unpack
from langlib.ngram.index import LAST_HASH, MISSING, UNSCRAMBLE, tally
from langlib.ngram.vocabulary import LONG

# The second kind all hash into one bucket.
keys = st.integers(0, 2**63) | st.integers(0, 30).map(
    lambda h: h * int(UNSCRAMBLE) % 2**64
)


@given(st.lists(keys), st.lists(keys))
def test_behaves_like_a_counter(stored, others):
    index, counts = tally([np.array(stored, np.uint64)], len(stored))
    assert sorted(index.keys.tolist()) == sorted(set(stored))
    rows = index.find(np.array(stored + others, np.uint64))
    found = [0 if row == MISSING else counts[row] for row in rows]
    assert found == [stored.count(key) for key in stored + others]


def test_nothing_real_has_the_last_hash():
    key = np.array([LAST_HASH]) * UNSCRAMBLE
    assert unpack(key)[1] > MAX_TOKENS
    assert key.tobytes()[0] != LONG
    with pytest.raises(UnicodeDecodeError):
        key.tobytes().rstrip(b"\xff").decode()
