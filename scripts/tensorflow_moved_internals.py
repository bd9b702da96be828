"""Write the table of where the contents of `tensorflow.python` went.

    python scripts/tensorflow_moved_internals.py PYTHON [PYTHON ...]

Each PYTHON is an interpreter with one TensorFlow, oldest first. The table in the repository is from 1.13, 1.15, 2.2,
2.15 and 2.22. A name is followed by the public name that it was exported under, or else to the one later definition
that has its name and takes its arguments.
"""

import importlib
import inspect
import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, Dict, Iterator, List, Optional

TABLE = Path(__file__).resolve().parents[1] / "compat_shims/_libraries/tensorflow/moved_internals.json"
ROOT = "tensorflow.python"
# These have catalogs of their own, or are tests, programs and generated bindings.
SKIPPED = re.compile(
    r"\.(keras|estimator|layers|rnn_cell\w*|kernel_tests|testing|examples|benchmarks?|api|autograph\.\w+|pyct)\b"
    r"|_test$|_test_base$|\._pywrap|pywrap_tensorflow_internal|\.debug\.(cli|lib)|\.distribute\.\w*(test|combinations)"
    # Their successors have the same names for a different design.
    r"|\.tpu_embedding$|\.eager\.profiler$"
)

Release = Dict[str, Any]


def module_names() -> Iterator[str]:
    home = os.path.dirname(importlib.import_module(ROOT).__file__ or "")
    for folder, _, files in sorted(os.walk(home)):
        for file in sorted(files):
            path = os.path.join(folder, file)[len(home) : -len(".py")].replace(os.sep + "__init__", "")
            if file.endswith(".py") and not SKIPPED.search(path.replace(os.sep, ".")):
                yield ROOT + path.replace(os.sep, ".")


def describe_value(value: Any) -> Optional[Dict[str, Any]]:
    if isinstance(value, (str, int, float)):
        return {"constant": repr(value)}
    if inspect.ismodule(value):
        return {"module": value.__name__.replace("tensorflow_core", "tensorflow")}
    if not (inspect.isfunction(value) or inspect.isclass(value)) or "tensorflow" not in str(value.__module__):
        return None
    try:
        parameters = list(inspect.signature(value).parameters)
    except (TypeError, ValueError):
        parameters = []
    marks = {**getattr(inspect.unwrap(value), "__dict__", {}), **vars(value)}
    public = [f"tf.compat.v1.{name}" for name in marks.get("_tf_api_names_v1", ())]
    public += [f"tf.compat.v2.{name}" for name in marks.get("_tf_api_names", ())]
    home = value.__module__.replace("tensorflow_core", "tensorflow")
    return {"home": home, "parameters": parameters, "class": inspect.isclass(value), "public": public}


def describe_installed() -> Release:
    modules, public = {}, set()
    for name in module_names():
        try:
            members = dict(vars(importlib.import_module(name)))
        except (Exception, SystemExit):
            continue
        modules[name] = {key: describe_value(value) for key, value in members.items() if not key.startswith("__")}
        public.update(each for value in modules[name].values() if value for each in value.get("public", ()))
    return {"modules": modules, "public": sorted(public)}


class Later:
    """A later release, searched for what an earlier one had."""

    def __init__(self, release: Release) -> None:
        self.modules = release["modules"]
        self.public = set(release["public"])
        self.homes: Dict[str, List[str]] = defaultdict(list)
        for module, members in self.modules.items():
            for name, value in members.items():
                if value and value.get("home") == module:
                    self.homes[name].append(module)

    def moves(self, module: str, earlier: Dict[str, Any]) -> Dict[str, str]:
        kept = self.modules.get(module, ())
        lost = {name: value for name, value in earlier[module].items() if value and name not in kept}
        homes = {name: self._homes(module, name, earlier) for name in lost}
        votes = Counter(home for each in homes.values() for home in each)
        found = {}
        for name, value in lost.items():
            public = [each for each in value.get("public", ()) if each in self.public]
            # A module that only imported a name never offered it, unless it did so to gather an API.
            if public and (value["home"] == module or re.search(r"(ops|python|nn|training|graph_util|flow)$", module)):
                found[name] = min(public, key=lambda each: ("compat.v1" not in each, len(each)))
            elif module == ROOT and value.get("module") in self.modules and f"{ROOT}.{name}" not in self.modules:
                if _last(value["module"]) == name and not name.startswith("_"):
                    found[name] = value["module"].rpartition(".")[0]
            elif homes[name]:
                home = max(homes[name], key=lambda each: votes[each])
                is_distinctive = len(homes[name]) == 1 and len(name) > 8 and not name.startswith("_")
                if votes[home] > 1 or _last(home) == _last(module) or is_distinctive:
                    found[name] = home
            elif "constant" in value and module not in self.modules and not name.startswith("_"):
                for home, _ in votes.most_common(1):
                    if self.modules[home].get(name) == value:
                        found[name] = home
        return found

    def _homes(self, module: str, name: str, earlier: Dict[str, Any]) -> List[str]:
        old = earlier[module][name]
        if old.get("home") != module or name == "main" or (name.startswith("_") and ".gen_" in module):
            return []
        # A definition that was there all along is a namesake.
        new = [home for home in self.homes[name] if (earlier.get(home, {}).get(name) or {}).get("home") != home]
        return [home for home in new if _takes_arguments_of(self.modules[home][name], old)]


def _takes_arguments_of(new: Dict[str, Any], old: Dict[str, Any]) -> bool:
    if new["class"] or old["class"]:
        return bool(new["class"] == old["class"])
    return bool(new["parameters"][: len(old["parameters"])] == old["parameters"])


def _last(module: str) -> str:
    return module.rpartition(".")[2]


def table(releases: List[Release]) -> Dict[str, Dict[str, str]]:
    """By module and name, its places from newest to oldest: public names in full, and modules without the root."""
    places: Dict[str, Dict[str, Dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for index in reversed(range(1, len(releases))):
        later = Later(releases[index])
        for earlier in reversed(releases[:index]):
            for module in earlier["modules"]:
                for name, place in later.moves(module, earlier["modules"]).items():
                    places[module[len(ROOT) :]][name][place.replace(ROOT, "")] = None
    return {module: {name: " ".join(each) for name, each in rows.items()} for module, rows in places.items()}


def write(releases: List[Release]) -> None:
    TABLE.write_text(json.dumps(table(releases), indent=0, sort_keys=True) + "\n")


if __name__ == "__main__":
    if sys.argv[1:]:
        outputs = [subprocess.check_output([python, __file__], stderr=subprocess.DEVNULL) for python in sys.argv[1:]]
        write([json.loads(output.splitlines()[-1]) for output in outputs])
    else:
        print(json.dumps(describe_installed()))
