"""Imports run one way, at every depth of the package, and never reach the browser."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Within each folder, a part may import only those before it. Modules that are not listed may import each other.
ORDERS = {
    "mfpy": "version core read coding measures trees clustering scaling inference draw export study cli",
    "mfpy.read": "formats guess build prepare pipeline",
    "mfpy.study": "options settings hiding dataset measured gate questions analysis sections report private files",
}
FORBIDDEN = {"js", "pyscript", "polyscript", "pyodide", "web", "scipy", "pandas"}
MODULES = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.glob("mfpy/**/*.py")}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{name.name}" for name in node.names)


def part(module, folder):
    return module.removeprefix(f"{folder}.").split(".")[0] if module.startswith(f"{folder}.") else None


@pytest.mark.parametrize("folder", ORDERS)
def test_imports_run_one_way(folder):
    ranks = {name: rank for rank, name in enumerate(ORDERS[folder].split())}
    edges = [(module, used) for module, path in MODULES.items() for used in imports(path)]
    ranked = [edge for edge in edges if all(part(end, folder) in ranks for end in edge)]
    assert ranked
    assert [(user, used) for user, used in ranked if ranks[part(used, folder)] > ranks[part(user, folder)]] == []


def test_nothing_lies_loose_in_the_package():
    assert {part(module, "mfpy") for module in MODULES} <= {*ORDERS["mfpy"].split(), "__init__", "__main__"}


def test_the_package_needs_no_browser_and_no_oracle():
    assert not {used.split(".")[0] for path in MODULES.values() for used in imports(path)} & FORBIDDEN


def test_sections_see_the_data_only_through_the_gate():
    real_names = (
        r"\.((?<!settings\.)reading|prepared|codes|source|real_labels)\b|\.(compared|data)\.(attributes|notices)"
    )
    assert not [path for path in ROOT.glob("mfpy/study/sections/*.py") if re.search(real_names, _without_imports(path))]


def _without_imports(path):
    return re.sub(r"(?m)^from .*", "", path.read_text("utf-8"))


def test_there_is_one_source_of_random_numbers():
    users = [module for module, path in MODULES.items() if any("random" in used.split(".") for used in imports(path))]
    assert users == ["mfpy.core.sampling"]
    assert not [module for module, path in MODULES.items() if "np.random" in path.read_text("utf-8")]
