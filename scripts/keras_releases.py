"""Reads which modules and names a release of Keras has, from its source and without importing it."""

import ast
import warnings
from pathlib import Path
from typing import Dict, Iterator, List, Optional, Set


class Release:
    """`modules` maps each module's names to where they come from: their own dotted name, if defined there."""

    def __init__(self, folder: Path, root: str = "keras") -> None:
        self.root = root
        self._files = {_module_name(root, file.relative_to(folder)): file for file in folder.rglob("*.py")}
        self.modules: Dict[str, Dict[str, str]] = {}
        # Modules that pass on all of tf.keras's, as Keras 2.4 did.
        self.open: Set[str] = set()
        for module in sorted(self._files):
            self._read(module)

    def has(self, dotted: str) -> bool:
        module, _, name = dotted.rpartition(".")
        return dotted in self.modules or name in self.modules.get(module, ())

    def definition(self, dotted: str) -> str:
        """The end of a chain of imports."""
        module, _, name = dotted.rpartition(".")
        origin = self.modules.get(module, {}).get(name, dotted)
        return dotted if origin == dotted or dotted in self.modules else self.definition(origin)

    def _read(self, module: str) -> Dict[str, str]:
        if module in self.modules:
            return self.modules[module]
        names = self.modules[module] = {}
        for node in _top_level(_parse(self._files[module])):
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                names[node.name] = f"{module}.{node.name}"
            elif isinstance(node, ast.Assign):
                names.update({each.id: f"{module}.{each.id}" for each in node.targets if isinstance(each, ast.Name)})
            elif isinstance(node, ast.Import):
                names.update({each.asname or each.name: each.name for each in node.names})
            elif isinstance(node, ast.ImportFrom):
                self._read_import(module, node)
        return names

    def _read_import(self, module: str, node: ast.ImportFrom) -> None:
        package = module.split(".") + (["__init__"] if self._files[module].stem == "__init__" else [])
        source = ".".join([*(package[: -node.level] if node.level else ()), *filter(None, [node.module])])
        for alias in node.names:
            if alias.name != "*":
                self.modules[module][alias.asname or alias.name] = f"{source}.{alias.name}"
            elif source not in self._files:
                self.open.add(module)
            elif not source.endswith(("theano_backend", "cntk_backend")):
                public = [name for name in self._read(source) if not name.startswith("_")]
                self.modules[module].update({name: f"{source}.{name}" for name in public})
                self.open.update([module] if source in self.open else [])


def _module_name(root: str, path: Path) -> str:
    return ".".join([root, *(part for part in path.with_suffix("").parts if part != "__init__")])


def _parse(file: Path) -> List[ast.stmt]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(file.read_text(encoding="utf-8")).body


def _top_level(body: Optional[List[ast.stmt]]) -> Iterator[ast.stmt]:
    for node in body or ():
        if isinstance(node, (ast.If, ast.Try)):
            yield from _top_level([*node.body, *node.orelse])
        else:
            yield node
