import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "mfpy"
ORDER = """
    version citation errors arrays labels markup table proximity read measures trees clustering scaling sensitivity
    draw export settings codes dataset analysis wording sheets figures report files flags cli __main__ __init__
"""


@pytest.mark.parametrize("rank", range(len(ORDER.split())), ids=ORDER.split())
def test_imports_run_one_way_and_never_reach_the_browser(rank):
    layers = ORDER.split()
    files = [*PACKAGE.glob(f"{layers[rank]}.py"), *PACKAGE.glob(f"{layers[rank]}/*.py")]
    source = "\n".join(file.read_text("utf-8") for file in files)
    assert source
    used = re.findall(r"from mfpy\.(\w+)", source) + ", ".join(re.findall(r"from mfpy import (.*)", source)).split(", ")
    assert set(filter(None, used)) <= set(layers[: rank + 1])
    assert not re.search(r"^\s*(from|import) (js|pyscript|polyscript|pyodide|web|scipy)\b", source, re.M)
