"""The public names of unzipped TensorFlow and Keras wheels, for newer_names.py.

Both libraries generate their public modules, one import a name, so each name can be traced to its definition.
"""

import re
from functools import lru_cache
from pathlib import Path
from typing import Dict, FrozenSet, List, NamedTuple, Set, Tuple

FROM_KERAS = ("keras.losses.", "keras.metrics.", "keras.optimizers.", "keras.initializers.")
SKIPPED = re.compile(r"(^|\.)_|^(compat\.v\d\.)?(raw_ops\.|estimator)|^compat\.v\d\.compat\.v|^keras\.src")
IMPORT = re.compile(r"^from ((?:tensorflow|keras)\.[\w.]+) import \(?\s*(\w+)(?: as (\w+))?", re.M)
GENERATED = re.compile(r"\._?api\b")


class Symbol(NamedTuple):
    module: str
    name: str

    @property
    def key(self) -> Tuple[bool, str, str]:
        """Files move between folders, but seldom change their name."""
        return "keras" in self.module, self.module.rpartition(".")[2], self.name


MODULE = Symbol("", "")
Api = Dict[str, Symbol]


class Release:
    def __init__(self, version: str, root: Path, api: Api) -> None:
        self.version, self.root, self.api = version, root, api
        self.by_key: Dict[Tuple[bool, str, str], List[str]] = {}
        self.by_settled_name: Dict[str, List[str]] = {}
        for name, symbol in api.items():
            self.by_key.setdefault(symbol.key, []).append(name)
            if "experimental" in name:
                settled = re.sub(r"experimental(\.preprocessing)?[._]", "", name)
                self.by_settled_name.setdefault(settled, []).append(name)

    def file_of(self, module: str) -> Path:
        head, _, rest = module.partition(".")
        # From 2.6 TensorFlow's own copy of Keras is a leftover that tf.keras does not use.
        is_leftover = rest.startswith("python.keras") and (self.root / "keras").exists()
        base = package(self.root) if head == "tensorflow" and not is_leftover else self.root / "keras"
        return base / (rest.replace(".", "/") + ".py")


def tensorflow_releases(folder: Path, keras_3: Release) -> List[Release]:
    roots = dict(found(folder, "tensorflow"))
    apis = {version: tensorflow_api(root, version) for version, root in roots.items()}
    for version in list(apis)[list(apis).index("2.16") :]:
        apis[version].update(with_short_forms(keras_3.api))
    for version in (version for version in apis if version < "2.1"):
        apis[version] = traced(apis[version], apis["2.2"])
    return [Release(version, roots[version], api) for version, api in apis.items()]


def traced(api: Api, later: Api) -> Api:
    """The oldest releases import from modules that pass names on, where later ones name the defining file."""

    def origin(name: str, symbol: Symbol) -> Symbol:
        namesakes = (later.get(each, MODULE) for each in (name, "compat.v1." + name))
        is_passed_on = re.fullmatch(r"tensorflow\.python(\.ops\.nn|\.keras(\.\w+)?)?", symbol.module)
        return next((each for each in namesakes if is_passed_on and each.name == symbol.name), symbol)

    return {name: origin(name, symbol) for name, symbol in api.items()}


def keras_releases(folder: Path) -> List[Release]:
    homes = {version: root / "keras" for version, root in found(folder, "keras") if version >= "3"}
    homes = {version: home / "api" if (home / "api/layers").is_dir() else home for version, home in homes.items()}
    return [Release(version, home, read_tree(home, "keras.")) for version, home in homes.items()]


def standalone_names(folder: Path) -> Set[str]:
    """Its top-level modules, and every name that any of its files binds."""
    names = {"keras"}
    for root in (root / "keras" for version, root in found(folder, "keras") if version < "3"):
        names.update("keras." + path.stem for path in root.iterdir())
        for file in root.rglob("*.py"):
            names.update(definitions(file), re.findall(r"import (?:\w+ as )?(\w+)", file.read_text(encoding="utf-8")))
    return names


@lru_cache(maxsize=None)
def definitions(file: Path) -> FrozenSet[str]:
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    return frozenset(re.findall(r"^(?:def |class )?(\w+)(?=[(:]| = )", text, re.M))


def found(folder: Path, library: str) -> List[Tuple[str, Path]]:
    pairs = [(path.name.partition("-")[2], path) for path in folder.glob(library + "-*")]
    pairs = [(version, next(path.glob("*.data/purelib"), path)) for version, path in pairs]
    return sorted(pairs, key=lambda pair: [int(part) for part in pair[0].split(".")])


def package(root: Path) -> Path:
    return root / ("tensorflow_core" if (root / "tensorflow_core").is_dir() else "tensorflow")


def tensorflow_api(root: Path, version: str) -> Api:
    top, major = package(root), version[0]
    api = {**read_tree(top / f"_api/v{major}", ""), **read_file(top / "__init__.py", "")}
    keras = root / "keras" if (root / "keras").exists() else top / "python/keras"
    for prefix, flavour in (("", major), ("compat.v1.", "1"), ("compat.v2.", "2")):
        if (keras / f"api/_v{flavour}/keras").is_dir():
            api.update(read_tree(keras / f"api/_v{flavour}/keras", prefix + "keras."))
    return with_short_forms(api) if major == "2" else api


def with_short_forms(api: Api) -> Api:
    """In TensorFlow 2, tf.losses is tf.keras.losses."""
    return {**api, **{name[len("keras.") :]: api[name] for name in api if (name + ".").startswith(FROM_KERAS)}}


def read_tree(folder: Path, prefix: str) -> Api:
    api = read_file(folder / "__init__.py", prefix)
    if prefix:
        api[prefix[:-1]] = MODULE
    for child in sorted(folder.iterdir()):
        if (child / "__init__.py").exists() and not SKIPPED.search(prefix + child.name):
            api.update(read_tree(child, f"{prefix}{child.name}."))
    return api


def read_file(file: Path, prefix: str) -> Api:
    imports = IMPORT.findall(file.read_text(encoding="utf-8")) if file.exists() else []
    api = {prefix + (alias or name): Symbol(module, name) for module, name, alias in imports}
    return {name: api[name] for name in api if not SKIPPED.search(name) and not GENERATED.search(api[name].module)}
