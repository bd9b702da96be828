"""The package's imports point one way."""

import ast
import re

import pytest

from tests.support.stacks import ROOT

PACKAGE = ROOT / "compat_shims"
FORBIDDEN = {
    "_engine": ("_libraries", "_fallbacks", "_tools", "_entry"),
    "_libraries": ("_tools", "_entry"),
    "_fallbacks": ("_tools", "_entry"),
    "_tools": ("_entry",),
}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (".".join(filter(None, [getattr(node, "module", ""), alias.name])) for alias in node.names)


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_no_layer_imports_one_above_it(layer):
    above = tuple(f"compat_shims.{name}." for name in FORBIDDEN[layer])
    files = sorted((PACKAGE / layer).rglob("*.py"))
    assert files and not [(file, name) for file in files for name in imported_by(file) if name.startswith(above)]


def test_the_runtime_names_no_library():
    for file in (PACKAGE / "_engine").rglob("*.py"):
        # Docstrings and messages may use a library as an example.
        words = re.findall(r"""(?:import |from |["'])(tensorflow|keras|jax|haiku|numpy)\b[^<>]""", file.read_text())
        assert not words, file


def test_links_between_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([\w./-]+\.md)", page.read_text())]
    assert all(link.exists() for link in links), [link for link in links if not link.exists()]
    assert set(pages[1:]) <= set(links), "a page is not linked from anywhere"
