"""For `check`: packages whose development ended before Keras 3, so that installing one is not enough."""

import ast
from importlib.util import find_spec
from typing import TYPE_CHECKING, Iterator

from compat_shims.shim import Hazard
from compat_shims.toolkit import UNKNOWN

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_RETIRED = ("keras_contrib", "tensorflow_addons", "tflearn")


def find(subject: "Subject") -> Iterator["Finding"]:
    """One that is installed, or is part of the project, is read and dated like any other."""
    for use in subject.facts.uses if any(map(subject.code.mentions, _RETIRED)) else ():
        package = use.name.partition(".")[0]
        if package in _RETIRED and isinstance(use.node, (ast.Import, ast.ImportFrom)) and not use.conditional:
            if not subject.programs.has_module_named(package) and not find_spec(package):
                message = f"{package} is not installed, and its last release was for an earlier TensorFlow."
                fix = "replace it, or install it and run the program with compat_shims"
                yield subject.finding(use.node, UNKNOWN, package, message, fix=fix)


SHIMS = [Hazard("tensorflow", find, ">=2.16")]
