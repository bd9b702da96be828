"""Switches compat_shims on in every Python that has this folder on PYTHONPATH.

Python runs only the first sitecustomize on its path, so this one also runs the one that it hides.
"""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec


def _activate() -> None:
    try:
        import compat_shims  # noqa: F401
    except Exception as error:
        print("sitecustomize: compat_shims did not start:", error, file=sys.stderr)


def _run_hidden_sitecustomize() -> None:
    folders = [os.path.realpath(folder) for folder in sys.path]
    here = os.path.realpath(os.path.dirname(__file__))
    later = [folder for folder in folders[folders.index(here) :] if folder != here]
    spec = PathFinder.find_spec("sitecustomize", later)
    if spec is not None and spec.loader is not None:
        spec.loader.exec_module(module_from_spec(spec))


try:
    _run_hidden_sitecustomize()
finally:
    _activate()
