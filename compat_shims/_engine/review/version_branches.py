"""Code under a check of a library's version, where that check is sure to pass on the installed one."""

import ast
from functools import partial
from types import SimpleNamespace
from typing import Any, Dict, List, Optional

from compat_shims._engine.process import state, versions
from compat_shims._engine.review import installed
from compat_shims._engine.syntax.facts import Facts, Use

_SYNTAX = frozenset(
    """Expression BoolOp And Or UnaryOp Not USub Compare Eq NotEq Lt LtE Gt GtE In NotIn Call Attribute Name Load
    Subscript Index Slice Tuple List Constant Str Num""".split()
)
_ATTRIBUTES = ("__version__", "split", "startswith", "parse", "Version", "LooseVersion")
_BUILT_IN = {"int": int, "float": float, "str": str, "tuple": tuple, "list": list, "map": map}
_PARSERS = ("packaging.version.parse", "packaging.version.Version", "distutils.version.LooseVersion")


def unconditional_uses(facts: Facts) -> List[Use]:
    """Those that no check guards, and those in the branch that the installed version takes."""
    if not facts.guarded_lines or not any(".__version__" in use.name for use in facts.uses):
        return [use for use in facts.uses if not use.conditional]
    decided = Facts(facts.tree, decide=partial(_outcome, _namespace(facts)))
    taken = {(use.name, use.node) for use in decided.uses if not use.conditional}
    return [use for use in facts.uses if not use.conditional or (use.name, use.node) in taken]


def _namespace(facts: Facts) -> Dict[str, Any]:
    """Nothing of the program or its libraries, but for the texts of their versions."""
    found: Dict[str, Any] = {"__builtins__": _BUILT_IN}
    for name, meanings in facts.scope.bound.items():
        meaning = next(iter(meanings)) if len(meanings) == 1 else None
        library = state.libraries.get(meaning or "")
        if library is not None and not installed.load(library).problem:
            found[name] = SimpleNamespace(__version__=versions.loaded(library))
        elif meaning in _PARSERS:
            found[name] = versions.release
        elif meaning == "packaging.version":
            found[name] = SimpleNamespace(parse=versions.release, Version=versions.release)
    return found


def _outcome(namespace: Dict[str, Any], test: ast.expr) -> Optional[bool]:
    """None for a test that does anything but take a version apart and compare it."""
    for node in ast.walk(test):
        if type(node).__name__ not in _SYNTAX or (isinstance(node, ast.Attribute) and node.attr not in _ATTRIBUTES):
            return None
    try:
        return bool(eval(compile(ast.Expression(test), "<version check>", "eval"), dict(namespace)))
    except Exception:
        return None
