"""The shape of the package: its layers, what may name a library, and where state may live."""

import ast
import re

import pytest
from graphlib import TopologicalSorter

from compat_shims._libraries import LIBRARIES
from tests.support.stacks import ROOT

PACKAGE = ROOT / "compat_shims"
ENGINE = "model process reporting catalog syntax dating patching hook review".split()
PUBLIC = ["shim", "toolkit", "checking", "saved"]
# Each imports only itself and those before it. The empty name is the package's own __init__.py.
LAYERS = [*("_engine." + name for name in ENGINE), *PUBLIC, "_libraries", "", "_tools", "_entry", "__main__"]


def module_name(file):
    return ".".join(part for part in file.relative_to(PACKAGE).with_suffix("").parts if part != "__init__")


TREES = {module_name(file): ast.parse(file.read_text(encoding="utf-8")) for file in sorted(PACKAGE.rglob("*.py"))}


def imports_of(module):
    """The modules of ours that one imports, at its top, inside its functions or only for annotations."""
    for node in ast.walk(TREES[module]):
        for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else ():
            assert not getattr(node, "level", 0), f"{module} has a relative import"
            root, _, name = ".".join(filter(None, [getattr(node, "module", ""), alias.name])).partition(".")
            if root == "compat_shims":
                yield name if name in TREES else name.rpartition(".")[0]


def is_under(module, package):
    return (module + ".").startswith(package + ".")


def modules_in(*packages):
    return [module for module in TREES if any(is_under(module, package) for package in packages)]


@pytest.mark.parametrize("layer", LAYERS)
def test_no_layer_imports_a_later_one(layer):
    later = modules_in(*LAYERS[LAYERS.index(layer) + 1 :])
    # A child process has to import the package before it can do anything.
    modules = [module for module in modules_in(layer) if "child_start" not in module]
    assert modules and not [(module, other) for module in modules for other in imports_of(module) if other in later]


def test_no_modules_import_each_other_in_a_cycle():
    graph = {module: set(imports_of(module)) - {module} for module in TREES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)


def test_the_catalog_is_written_against_the_public_api():
    """So `register()` can express all that it does. The index alone has to load before that API."""
    modules = [module for module in modules_in("_libraries") if module != "_libraries"]
    private = modules_in("_engine")
    assert not [(module, other) for module in modules for other in imports_of(module) if other in private]


def words_in_code(tree):
    """Names and strings, without docstrings."""
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
            yield node.value
        yield from filter(None, (getattr(node, field, None) for field in ("id", "attr", "arg", "module")))
        if isinstance(node, (ast.alias, ast.FunctionDef, ast.ClassDef)):
            yield node.name


def test_the_engine_and_the_tools_name_no_library_and_no_version():
    names = {word for each in LIBRARIES for word in (each.name, each.short) if word and word != "python"}
    pattern = re.compile(rf"(?i)(?<![a-z])({'|'.join(names)}|h5py|torch)(?![a-z])|^[<>=]*\d+\.\d+$")
    modules = modules_in("_engine", "_tools", *PUBLIC)
    assert not [(module, word) for module in modules for word in words_in_code(TREES[module]) if pattern.search(word)]


def is_empty_container(node):
    if isinstance(node, ast.Call):
        maker = ast.unparse(node.func).rpartition(".")[2]
        return (
            maker.startswith("Weak") or maker == "defaultdict" or (maker in ("dict", "list", "set") and not node.args)
        )
    return (
        isinstance(node, (ast.List, ast.Dict))
        and not list(ast.iter_child_nodes(node))[: -1 if hasattr(node, "ctx") else None]
    )


def test_no_module_keeps_state_of_its_own():
    """It would outlive `uninstall()`. The engine's is in `state` and the registry, and a topic's in `toolkit.kept`."""
    found = [
        (module, node.lineno) for module, tree in TREES.items() for node in ast.walk(tree) if type(node) is ast.Global
    ]
    for module, tree in TREES.items():
        found += [
            (module, node.lineno)
            for node in tree.body
            if is_empty_container(getattr(node, "value", None)) and "__all__" not in ast.unparse(node)
        ]
    assert not found


def test_few_files_share_a_name():
    stems = [file.stem for file in PACKAGE.rglob("*.py") if file.stem != "__init__"]
    assert not {stem for stem in stems if stems.count(stem) > 3}


def test_links_between_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([\w./-]+\.md)", page.read_text())]
    assert all(link.exists() for link in links), [link for link in links if not link.exists()]
    assert set(pages[1:]) <= set(links), "a page is not linked from anywhere"
