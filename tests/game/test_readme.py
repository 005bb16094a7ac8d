import doctest
from pathlib import Path

import pytest

import game


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run_as_shown(page):
    path = Path(__file__).parents[2] / page
    result = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_every_public_name_can_be_imported():
    assert [name for name in game.__all__ if not hasattr(game, name)] == []
    assert not hasattr(game, "work_out")
