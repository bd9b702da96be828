"""Imports one module and writes what it learns as JSON. It runs as `python -c`, without compat_shims.

Facts are written as they are learned, so those from before a crash survive it. A Checkup's learner is run before this.
"""

import importlib
import importlib.util
import json
import sys
from typing import Any, Dict, Iterator


def learn(name: str) -> Iterator[Dict[str, Any]]:
    try:
        spec = importlib.util.find_spec(name)
    except ImportError:
        spec = None
    if spec is None:
        yield {"absent": True}
        return
    yield {"location": spec.origin if spec.has_location else next(iter(spec.submodule_search_locations or ()), None)}
    module = importlib.import_module(name)
    version = getattr(module, "__version__", None)
    yield {"imported": True, "version": str(version) if version else None}
    if version and "more_facts" in globals():
        yield from globals()["more_facts"](module)


def main(name: str, path: str) -> None:
    with open(path, "w", buffering=1) as file:
        try:
            for facts in learn(name):
                print(json.dumps(facts), file=file)
        except Exception as error:
            print(json.dumps({"error": f"{type(error).__name__}: {error}".strip().splitlines()[0]}), file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
