import pytest

from langlib import typology


@pytest.fixture(scope="session")
def wals():
    return typology.wals()


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as if from a file."""

    def from_content(content, name="mine.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return typology.read_table(path, **options)

    return from_content
