import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.preprocessors import ClearSolutions

from langlib.book.checks import PASSED, UNSOLVED, check
from langlib.book.edition import fill_workspace, reader_edition

SOLUTION = {"nbgrader": {"solution": True, "grade": False}}
CHECK = {"nbgrader": {"solution": False, "grade": True}}
DOUBLE = (
    "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
)
HIDDEN = (
    "assert double(1) == 2\n### BEGIN HIDDEN TESTS\nassert secret\n### END HIDDEN TESTS"
)


@pytest.fixture
def master():
    return new_notebook(
        cells=[
            new_code_cell(DOUBLE, metadata=SOLUTION),
            new_code_cell(HIDDEN, metadata=CHECK),
            new_code_cell("assert claim", metadata={"tags": ["remove-cell"]}),
            new_markdown_cell("It is $2/7$.", metadata=SOLUTION),
        ]
    )


def test_the_edition(master):
    before = nbformat.writes(master)
    edition = reader_edition(master)
    nbformat.validate(edition)
    blank, test, fold, answer, written = (cell.source for cell in edition.cells)
    assert "2 * x" not in blank and test == "assert double(1) == 2"
    assert fold.startswith("<details") and "def double(x):\n    return 2 * x\n" in fold
    assert answer == "YOUR ANSWER HERE" and "It is $2/7$." in written
    assert "assert claim" in nbformat.writes(reader_edition(master, keep_guards=True))
    assert nbformat.writes(master) == before
    theirs, _ = ClearSolutions().preprocess(master, {})
    assert [blank, answer] == [theirs.cells[0].source, theirs.cells[3].source]


def test_code_that_the_site_leaves_out_is_folded_in_jupyterlab():
    cells = [new_code_cell("1", metadata={"tags": t}) for t in (["remove-input"], [])]
    edition = reader_edition(new_notebook(cells=cells))
    folds = [cell.metadata.get("jupyter") for cell in edition.cells]
    assert folds == [{"source_hidden": True}, None]


def test_a_blank_outside_a_function_does_not_stop_the_notebook(capsys):
    source = "### BEGIN SOLUTION\nanswer = 4\n### END SOLUTION"
    edition = reader_edition(
        new_notebook(cells=[new_code_cell(source, metadata=SOLUTION)])
    )
    exec(
        f"{edition.cells[0].source}\nwith check():\n    assert answer == 4",
        {"check": check},
    )
    assert UNSOLVED in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (new_code_cell(DOUBLE), "no nbgrader solution mark"),
        (new_code_cell(DOUBLE.replace("END", ""), metadata=SOLUTION), "pair up"),
        (new_code_cell(HIDDEN.replace("END", ""), metadata=CHECK), "pair up"),
    ],
)
def test_a_solution_cannot_leak_by_mistake(cell, message):
    with pytest.raises(ValueError, match=message):
        reader_edition(new_notebook(cells=[cell]))


def test_a_readers_work_is_never_overwritten(master, tmp_path):
    chapters, workspace = tmp_path / "chapters", tmp_path / "workspace"
    (chapters / "part").mkdir(parents=True)
    nbformat.write(master, chapters / "part" / "1.ipynb")
    fill_workspace(chapters, workspace)
    (workspace / "part" / "1.ipynb").write_text("my work")
    nbformat.write(master, chapters / "part" / "2.ipynb")
    fill_workspace(chapters, workspace)
    assert (workspace / "part" / "1.ipynb").read_text() == "my work"
    assert nbformat.read(workspace / "part" / "2.ipynb", 4) == reader_edition(master)


def test_a_check_passes_or_gives_its_hint(capsys):
    with check():
        assert 1 + 1 == 2, "unused"
    assert PASSED in capsys.readouterr().out
    with pytest.raises(AssertionError, match="Carry the one"), check():
        assert 5 + 7 == 2, "Carry the one."
    assert PASSED not in capsys.readouterr().out
