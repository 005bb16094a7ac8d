import doctest
from pathlib import Path


def test_the_readmes_example_runs_as_shown():
    readme = Path(__file__).parents[2] / "README.md"
    result = doctest.testfile(str(readme), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
