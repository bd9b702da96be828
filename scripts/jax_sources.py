"""Reading which names each JAX release has, and where they are defined, without running any. See jax_names.py."""

import ast
import re
import subprocess
from functools import lru_cache
from pathlib import Path
from typing import Any, Dict, Iterable, Iterator, List, Optional, Set, Tuple

_SKIPPED = re.compile(
    r"pallas|mosaic|jax2tf|test(?!_util)|tools|cudnn|third_party|roofline|experimental/sparse/[a-z]|key_reuse|/gpu"
)
_DEFINITION = re.compile(r"^(?:def|class) (\w+).*\n(?:(?:[ \t)#].*)?\n)*", re.M)


class Module:
    """`bound` maps each top-level name to the dotted name that it was given, or to None if it is defined here."""

    def __init__(self, name: str, is_package: bool, text: str) -> None:
        self.name = name
        self.package = name if is_package else name.rpartition(".")[0]
        self.bound: Dict[str, Optional[str]] = {}
        self.stars: List[str] = []
        self.deprecated: Set[str] = set()
        self.exported: Set[str] = set()
        try:
            # Bodies are most of the text, and bind nothing.
            tree = ast.parse(_DEFINITION.sub(r"def \1(): pass\n", text))
        except SyntaxError:
            tree = ast.parse(text)
        self._read(tree.body)
        self.definitions = sum(to is None and name[0] != "_" for name, to in self.bound.items())

    def _read(self, statements: Iterable[Any]) -> None:
        for node in statements:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                self.bound[node.name] = None
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    root = alias.name.partition(".")[0]
                    self.bound[alias.asname or root] = alias.name if alias.asname else root
            elif isinstance(node, ast.ImportFrom):
                base = self.package.rsplit(".", node.level - 1)[0] if node.level else ""
                source = ".".join(filter(None, [base, node.module]))
                self.exported.update(alias.name for alias in node.names if alias.name == alias.asname)
                self.stars += [source for alias in node.names if alias.name == "*"]
                self.bound.update({a.asname or a.name: f"{source}.{a.name}" for a in node.names if a.name != "*"})
            elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value is not None:
                for target in getattr(node, "targets", None) or [node.target]:  # type: ignore[union-attr]
                    self._assign(target, node.value)
            elif isinstance(node, ast.Delete):
                # A deprecated name is deleted so that the module's __getattr__ can warn of it.
                for name in {getattr(target, "id", "") for target in node.targets} - self.deprecated:
                    self.bound.pop(name, None)
            elif isinstance(node, ast.If):
                self._read(node.orelse if "TYPE_CHECKING" in ast.dump(node.test) else node.orelse + node.body)
            elif isinstance(node, (ast.Try, ast.With)):
                self._read(node.body)

    def _assign(self, target: Any, value: Any) -> None:
        if getattr(target, "id", "") == "_deprecations" and isinstance(value, ast.Dict):
            for key, row in zip(value.keys, value.values):
                if isinstance(key, ast.Constant) and isinstance(row, ast.Tuple):
                    if getattr(row.elts[1], "value", True) is not None:
                        if getattr(row.elts[1], "id", None) != key.value:
                            self.bound[str(key.value)] = self._dotted(row.elts[1])
                        self.deprecated.add(str(key.value))
        elif isinstance(target, ast.Name):
            self.bound[target.id] = self._dotted(value)
        elif isinstance(target, ast.Tuple):
            self.bound.update((each.id, None) for each in target.elts if isinstance(each, ast.Name))

    def _dotted(self, node: Any) -> Optional[str]:
        if isinstance(node, ast.Attribute):
            base = self._dotted(node.value)
            return base and f"{base}.{node.attr}"
        if isinstance(node, ast.Name) and node.id in self.bound:
            return self.bound[node.id] or f"{self.name}.{node.id}"
        return None


class Release:
    def __init__(self, version: str, modules: Iterable[Module]) -> None:
        self.version = version
        self.modules = {module.name: module for module in modules}
        self.bound: Dict[str, Optional[str]] = {}
        for module in self.modules.values():
            self.bound.update((f"{module.name}.{name}", to) for name, to in self._names_in(module).items())
        self.deprecated = {f"{module.name}.{name}" for module in self.modules.values() for name in module.deprecated}

    def _names_in(self, module: Module) -> Dict[str, Optional[str]]:
        starred = [self.modules[star] for star in module.stars if star in self.modules]
        names = {name: f"{each.name}.{name}" for each in starred for name in self._names_in(each) if name[0] != "_"}
        return {**names, **module.bound}

    def origin(self, name: str) -> str:
        """Where the thing with this name is defined, which may be outside JAX."""
        for _ in range(20):
            parent, _, leaf = name.rpartition(".")
            if self.bound.get(name) not in (None, name):
                name = str(self.bound[name])
            elif parent and name not in self.bound and name not in self.modules and self.bound.get(parent):
                name = f"{self.bound[parent]}.{leaf}"
            else:
                break
        return name


def _module_name(path: str) -> Tuple[str, bool]:
    name = path[: -len(".py")].replace("/", ".")
    return (name.rpartition(".")[0], True) if name.endswith(".__init__") else (name, False)


def _is_read(path: str) -> bool:
    return path.endswith(".py") and not _SKIPPED.search(path)


def from_folder(folder: Path) -> Release:
    """The release that `pip install --no-deps --target FOLDER jax==VERSION` left in a folder."""
    version = next(folder.glob("jax-*.dist-info")).stem.partition("-")[2]
    paths = filter(_is_read, (path.relative_to(folder).as_posix() for path in (folder / "jax").rglob("*.py")))
    return Release(version, (Module(*_module_name(path), (folder / path).read_text("utf-8")) for path in paths))


def from_clone(clone: str, oldest: Tuple[int, ...]) -> Iterator[Release]:
    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", "-C", clone, *arguments], encoding="utf-8")

    reader: Any = subprocess.Popen(["git", "-C", clone, "cat-file", "--batch"], stdin=-1, stdout=-1)

    @lru_cache(maxsize=None)
    def module(path: str, blob: str) -> Module:
        reader.stdin.write(blob.encode() + b"\n")
        reader.stdin.flush()
        size = int(reader.stdout.readline().split()[2])
        return Module(*_module_name(path), reader.stdout.read(size + 1).decode())

    with reader:
        for version in re.findall(r"^jax-v([\d.]+)$", git("tag"), re.M):
            if as_numbers(version) >= oldest:
                rows = (line.split() for line in git("ls-tree", "-r", "jax-v" + version, "jax/").splitlines())
                yield Release(version, [module(row[3], row[2]) for row in rows if _is_read(row[3])])


def as_numbers(version: str) -> Tuple[int, ...]:
    return tuple(map(int, version.split(".")))
