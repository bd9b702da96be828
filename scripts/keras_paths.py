"""Writes the tables in compat_shims/_libraries/keras/paths by comparing releases of Keras.

    python scripts/keras_paths.py --work FOLDER --current SITE_PACKAGES --tf-keras API_FOLDER...

RELEASES are installed into the work folder with pip, and only read. SITE_PACKAGES has today's Keras and TensorFlow.
Each API_FOLDER is the generated `keras` package of a TensorFlow before 2.6, such as
`tensorflow/python/keras/api/_v2/keras`; the tables were made with those of 1.13, 1.15, 2.2 and 2.3.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Dict, Iterable, Iterator, List, Optional, Set, Tuple

from keras_homes import KEPT_BY_TENSORFLOW, homes_of
from keras_releases import Release

RELEASES = (
    "1.2.2 2.0.0 2.0.9 2.1.0 2.1.6 2.2.0 2.2.4 2.2.5 2.3.0 2.3.1 2.4.3 "
    "2.6.0 2.7.0 2.8.0 2.9.0 2.10.0 2.11.0 2.12.0 2.13.1 2.14.0 2.15.0"
).split()
TABLES = Path(__file__).parent.parent / "compat_shims" / "_libraries" / "keras" / "paths"
# Programs relied on what `import *` passed on from the modules of these releases.
LEAKING = RELEASES[: RELEASES.index("2.4.3")]
LEAKED_PACKAGES = {"numpy", "tensorflow", "warnings", "os", "json", "time", "copy", "re", "csv"}
TF_KERAS = "keras._tf_keras.keras"
Row = Tuple[str, ...]


class History:
    def __init__(self, releases: Dict[str, Release], current: Release, stale: Release, apis: List[Release]) -> None:
        self.releases, self.current, self.stale = releases, current, stale
        self.seen: Dict[str, List[str]] = {}
        self.modules: Set[str] = set()
        self.definitions: Dict[str, str] = {}
        for version, release in releases.items():
            self._take(version, release)
            # tf.keras had its own history until 2.6, so its names count as present up to then.
            for api in apis if version == "2.4.3" else ():
                self._take(version, api)

    def _take(self, version: str, release: Release) -> None:
        for module, names in release.modules.items():
            if module.startswith("keras.api") and not module.startswith("keras.api._v2.keras"):
                continue
            public = module.replace("keras.api._v2.keras", "keras")
            self.modules.add(public)
            before = self.seen if module in release.open else ()
            inherited = [name for name in before if name.rpartition(".")[0] == module and name not in self.modules]
            for name in [public, *inherited, *(f"{public}.{name}" for name in names)]:
                self.seen.setdefault(name, []).append(version)
            for name in names:
                definition = release.definition(f"{module}.{name}").replace("keras.src.", "keras.")
                is_leak = not definition.startswith("keras.") or definition in release.modules
                if version in LEAKING or not is_leak or module == "keras.optimizers":
                    self.definitions[f"{public}.{name}"] = definition

    def removed(self, name: str) -> str:
        later = RELEASES[RELEASES.index(self.seen[name][-1]) + 1 :]
        return _short(later[0]) if later else "3.0"

    def added(self, name: str) -> str:
        first = self.seen[name][0]
        return _short(first) if RELEASES.index(first) > RELEASES.index("2.6.0") else "-"

    def is_in_tf_keras(self, name: str) -> bool:
        return self.current.has(TF_KERAS + name[len("keras") :])

    def sources(self, module: str) -> List[str]:
        """What stands in for a module, or nothing if it needs or has no stand-in."""
        public = module.replace("keras.src.", "keras.")
        is_gone = module in self.modules and module not in self.current.modules
        if not is_gone or not homes_of(public) or self._is_hidden(module):
            return []
        if public != module:
            return [public] if public in self.modules else homes_of(public)
        private = "keras.src" + module[len("keras") :]
        is_ours = private in self.modules and "tensorflow.keras" not in homes_of(module)[0]
        return homes_of(module) + ([private] if is_ours else [])

    def _is_hidden(self, module: str) -> bool:
        """Whether its package has a function of the same name, as with `keras.layers.merging.add`."""
        parent, _, name = module.rpartition(".")
        return parent.endswith("layers.merging") and self.current.has("keras.layers." + name)

    def target(self, name: str) -> Optional[str]:
        module, _, attribute = name.rpartition(".")
        definition = self.definitions.get(name, "")
        if module in self.current.modules and self.is_in_tf_keras(name):
            return "tensorflow." + name
        if definition in LEAKED_PACKAGES:
            return definition
        if definition in self.modules and definition != name:
            is_there = definition in (*self.current.modules, "keras.initializations") or self.sources(definition)
            return definition if is_there else None
        if not definition.startswith("keras.") or name in self.modules:
            return None
        home, _, original = definition.rpartition(".")
        places = homes_of(home) + [home] + (["keras"] if original[0].isupper() else [])
        for candidate in (f"{place}.{each}" for each in (attribute, original) for place in places):
            if self.current.has(candidate) or self.is_in_tf_keras(candidate):
                return candidate
        if definition.startswith(KEPT_BY_TENSORFLOW) and self.stale.has(definition):
            return "tensorflow.python." + definition
        return None


def module_rows(history: History) -> Iterator[Row]:
    for module in sorted(history.modules):
        sources = history.sources(module)
        if sources:
            yield (module, history.added(module), history.removed(module), *sources)


def name_rows(history: History) -> Iterator[Row]:
    for name in sorted(history.seen):
        module, _, attribute = name.rpartition(".")
        if not module or "._" in name or name.startswith("keras.src") or module.startswith("keras.backend"):
            continue
        if history.current.has(name):
            # Keras 2.11 and 2.12 had some public names only in tf.keras.
            if name not in history.modules and history.seen[name][0] in LEAKING and _had_gap(history, name):
                yield name, "-", "tensorflow." + name
            continue
        sources = history.sources(module)
        target = history.target(name) if sources or module in history.current.modules else None
        if target is None or target == name or history.sources(name):
            continue
        is_leak = target in LEAKED_PACKAGES or target in history.modules
        was_own = history.definitions.get(name, name) == name or history.seen[name][0] in LEAKING
        is_incidental = module.startswith("keras.applications.") and attribute != "DepthwiseConv2D"
        if (sources and not was_own) or is_incidental:
            continue
        is_in_sources = target in (f"{source}.{attribute}" for source in sources)
        if not is_in_sources or history.removed(name) != history.removed(module):
            yield name, "-" if is_leak else history.removed(name), target


def new_rows(history: History) -> Iterator[Row]:
    """Public names that show code to be recent. What is not in the first TensorFlow 2 releases needs Keras 2.4."""
    for module, names in sorted(history.current.modules.items()):
        if module in history.seen and not module.startswith("keras.src"):
            for name in sorted(f"{module}.{each}" for each in names if not each.startswith("_")):
                if name not in history.seen:
                    yield name, "3.0"
                elif history.seen[name][0] not in (*LEAKING, "2.4.3"):
                    yield name, "2.4"


def _had_gap(history: History, name: str) -> bool:
    return not all(history.releases[version].has(name) for version in RELEASES[RELEASES.index("2.11.0") :])


def _short(version: str) -> str:
    is_first_of_series = version.endswith(".0") or version in ("2.4.3", "2.13.1")
    return version.rpartition(".")[0] if is_first_of_series else version


def _installed(work: Path, version: str) -> Release:
    if not (work / version).exists():
        command = ["-m", "pip", "install", "--no-deps", "--target", str(work / version), "keras==" + version]
        subprocess.run([sys.executable, *command], check=True)
    return Release(work / version / "keras")


def _write(file: str, columns: str, rows: Iterable[Row]) -> None:
    lines = [f"# Made by scripts/keras_paths.py. Columns: {columns}", *map(" ".join, rows)]
    (TABLES / file).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--current", type=Path, required=True)
    parser.add_argument("--tf-keras", type=Path, nargs="+", required=True)
    options = parser.parse_args()
    history = History(
        {version: _installed(options.work, version) for version in RELEASES},
        Release(options.current / "keras"),
        Release(options.current / "tensorflow" / "python" / "keras"),
        [Release(folder) for folder in options.tf_keras],
    )
    _write("modules.txt", "module, added, removed, the modules that have its names", module_rows(history))
    _write("names.txt", "name, removed, what it is now", name_rows(history))
    _write("recent.txt", "name, the release that it needs at least", new_rows(history))


if __name__ == "__main__":
    main()
