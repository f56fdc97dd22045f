"""Every exported name is explained, and every example in a docstring runs."""

import doctest
import importlib
import inspect
import pkgutil
from dataclasses import fields

import numpy as np
import pytest

import mfpy
from mfpy.read import Preparation, ReadOptions
from tests.samples import PAPER

PUBLIC = (
    mfpy,
    mfpy.coding,
    mfpy.draw,
    mfpy.export,
    mfpy.inference,
    mfpy.measures,
    mfpy.trees,
    mfpy.clustering,
    mfpy.scaling,
)
EXPORTED = {
    f"{package.__name__}.{name}": value
    for package in PUBLIC
    for name in package.__all__
    if inspect.isclass(value := getattr(package, name)) or inspect.isfunction(value)
}
MODULES = [found.name for found in pkgutil.walk_packages(mfpy.__path__, "mfpy.") if found.name != "mfpy.__main__"]
FOUND = (example for name in MODULES for example in doctest.DocTestFinder().find(importlib.import_module(name)))
EXAMPLES = {example.name: example for example in FOUND if example.examples}


@pytest.mark.parametrize("name", EXPORTED)
def test_it_has_a_docstring_with_an_example(name):
    text = inspect.getdoc(EXPORTED[name])
    assert "Examples\n--------\n" in text
    if inspect.isfunction(EXPORTED[name]):
        listed = " ".join(line.split(" : ")[0] for line in text.splitlines() if not line.startswith((" ", ">")))
        parameters = [name for name in inspect.signature(EXPORTED[name]).parameters if not name.startswith("_")]
        assert [parameter for parameter in parameters if parameter not in listed] == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    EXAMPLES[name].globs |= {"mfpy": mfpy, "np": np, "table": mfpy.read_table(PAPER)}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(EXAMPLES[name]).failed


def test_help_lists_every_option_of_read_table():
    options = [option.name for group in (ReadOptions, Preparation) for option in fields(group)]
    assert [name for name in options if f"\n{name} : " not in mfpy.read_table.__doc__] == []
