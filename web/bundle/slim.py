"""Runs in Pyodide: copy archives into a folder, with their Python compiled and all that the page never uses left out.

Usage: slim.py FOLDER ARCHIVE...
"""

import ast
import importlib.machinery
import importlib.util
import marshal
import re
import sys
import zipfile
from pathlib import Path

UNUSED_LIBRARY = """
    _pyrepl _pydatetime _pyio _pydecimal _osx_support _aix_support _android_support _ios_support _apple_support
    antigravity bdb cProfile cmd compileall configparser ctypes curses dbm difflib doctest filecmp fileinput ftplib
    getopt getpass graphlib http/cookiejar http/cookies http/server imaplib logging/config
    logging/handlers mailbox modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib profile
    pstats pty pyclbr pydoc pydoc_data sched shelve smtplib socketserver sqlite3 symtable tabnanny this timeit
    tomllib trace tracemalloc tty unittest venv wave wsgiref xml/dom xml/sax xmlrpc zipapp zoneinfo email/mime
    asyncio/windows_events asyncio/windows_utils asyncio/proactor_events asyncio/tools concurrent/interpreters
    concurrent/futures/interpreter concurrent/futures/process email/_header_value_parser email/contentmanager
    email/generator email/headerregistry email/policy http/client json/tool py_compile pyodide/console rlcompleter
    statistics urllib/request urllib/robotparser uuid code argparse gettext mimetypes
"""
UNUSED_NUMPY = """
    _core/include _core/lib _pyinstaller conftest ctypeslib f2py fft polynomial random testing linalg/lapack_lite
    _core/_simd _core/_[a-z_]+_tests _core/defchararray char lib/recfunctions lib/_?user_array(_impl)? ma/mrecords
    ma/testutils
"""
UNUSED = re.compile(
    "|".join(
        [
            *(rf"^{name}[/.]" for name in UNUSED_LIBRARY.split()),
            *(rf"^numpy/{name}[/.]" for name in UNUSED_NUMPY.split()),
            r"/tests/|/cli/|/sboms/|/licenses/(?!.*\.py$)|__main__\.py$|\.(pyi|pxd|typed|md|rst)$",
            r"^charset_normalizer/.*\.so$",  # the same modules are there in Python
        ]
    )
)


EMPTIED = re.compile(r"/RECORD$|^numpy/_core/_add_newdocs")
"""These must be there, but nothing needs what they say."""


def is_built_in(name: str) -> bool:
    """Whether the interpreter carries its own copy of this file."""
    return bool(importlib.machinery.FrozenImporter.find_spec(name.removesuffix(".py").replace("/", ".")))


def compiled(source: bytes, name: str) -> bytes:
    """A .pyc file, which Python accepts without its source. It has no docstrings, and its functions no annotations."""
    tree = ast.parse(source)
    for node in () if b"singledispatch" in source else ast.walk(tree):  # That dispatches by annotations.
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    return importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def slim(archive: Path, target: Path) -> None:
    with (
        zipfile.ZipFile(archive) as source,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as result,
    ):
        for name in source.namelist():
            if name.endswith("/") or UNUSED.search(name) or is_built_in(name):
                continue
            content = b"" if EMPTIED.search(name) else source.read(name)
            if name.endswith(".py"):
                name, content = f"{name}c", compiled(content, name)
            with result.open(name, "w") as member:
                member.write(content)


if __name__ == "__main__":
    for path in map(Path, sys.argv[2:]):
        slim(path, Path(sys.argv[1]) / path.name)
