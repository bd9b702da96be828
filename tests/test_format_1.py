"""Every name that a pickle of format 1 can hold still leads somewhere. The programs in programs/saved load some."""

import ast

from tests.support.stacks import ROOT


def rows(file):
    return {line.split()[0]: line.split()[1:] for line in file.read_text().splitlines() if not line.startswith("#")}


def names_in(module):
    """Without importing it, since that needs one version or another of its library."""
    path = ROOT / "compat_shims" / "_libraries" / module.replace(".", "/")
    tree = ast.parse((path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        yield getattr(node, "name", None) or getattr(node, "id", None)
        # Some are made from a table.
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from node.value.split()


def test_each_name_has_a_home():
    homes = rows(ROOT / "compat_shims" / "_fallbacks" / "modules.txt")
    former = rows(ROOT / "tests" / "programs" / "saved" / "data" / "format_1_names.txt")
    lost = {module: set(names).difference(*map(names_in, homes.get(module, ()))) for module, names in former.items()}
    assert former and not {module: names for module, names in lost.items() if names}, "update modules.txt"
