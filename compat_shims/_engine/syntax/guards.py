"""Syntax by which code shows that it is ready for a name to be missing."""

import ast
import re
from typing import AbstractSet, FrozenSet, Iterable, Optional, Pattern, Set

from compat_shims._engine.model.library import Library
from compat_shims._engine.process import state
from compat_shims._engine.syntax.bindings import chain, child_nodes

# Stands for a handler that catches everything, which says less than one that names the error.
ANY_ERROR = "*"
BROAD_ERRORS = ("Exception", "BaseException")
ATTRIBUTE_ERRORS = frozenset(["AttributeError"])
IMPORT_ERRORS = frozenset(["ImportError", "ModuleNotFoundError"])
KEY_ERRORS = frozenset(["KeyError", "LookupError"])

# A catch-all around more lines than this is error reporting, not a probe.
_LONGEST_BROAD_PROBE = 6
_EXITS = ("exit", "quit", "_exit", "abort")
_EXPECTING = ("suppress", "raises", "assertRaises", "assertRaisesRegex")
# Asking one of these for an attribute is about what the user chose, and not about a library.
_SETTINGS = r"(?i)(^|_)(args|opts|options|flags|cfg|conf|config|h?params|settings)$"


def last_name(node: Optional[ast.AST]) -> str:
    """`c` for `a.b.c`, and nothing for what is not a name."""
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def survived_by_try(node: ast.Try) -> FrozenSet[str]:
    """The errors after which a `try` statement carries on."""
    errors: Set[str] = set()
    for handler in node.handlers:
        if _gives_up(handler.body[-1]):
            continue
        for error in _error_names([handler.type]) if handler.type else BROAD_ERRORS:
            if error not in BROAD_ERRORS:
                errors.add(error)
            elif node.handlers[0].lineno - node.body[0].lineno <= _LONGEST_BROAD_PROBE:
                errors.add(ANY_ERROR)
    return frozenset(errors)


def survived_by_with(node: ast.With) -> FrozenSet[str]:
    calls = [item.context_expr for item in node.items if isinstance(item.context_expr, ast.Call)]
    errors = [error for call in calls if last_name(call.func) in _EXPECTING for error in _error_names(call.args)]
    return frozenset(ANY_ERROR if error in BROAD_ERRORS else error for error in errors)


def checks_version(test: ast.AST, flags: AbstractSet[str], imported: AbstractSet[str]) -> bool:
    """Whether an expression depends on a version or a probe, or on one of the `flags` that hold such an answer.

    A name such as `model_version` may be of anything, so it counts only if it is called or comes from an import.
    """
    nodes = [test]
    for node in nodes:
        nodes += child_nodes(node)
        name = last_name(node)
        if name and (name in flags or _is_version_word(name)):
            return True
        if name and is_named_a_version(node) and (chain(node) or ("",))[0] in imported:
            return True
        if isinstance(node, ast.Call) and (is_named_a_version(node.func) or _is_probe(node)):
            return True
    return False


def is_named_a_version(node: ast.AST) -> bool:
    return "version" in last_name(node).lower()


@state.cached
def _is_version_word(name: str) -> bool:
    return _version_words().search(name) is not None


@state.cached
def _version_words() -> Pattern[str]:
    """Such as `lib_version`, and `is_lib2` for the libraries whose releases divide code into ages."""

    def either(libraries: Iterable[Library]) -> str:
        return "|".join(re.escape(word) for each in libraries for word in (each.name, each.short) if word)

    known = state.libraries.values()
    return re.compile(
        rf"(?i)^__version__$|version_info|^find_spec$|({either(known)}|py)_?(major_|minor_)?version"
        rf"|^_*(is_|use_|has_)?({either(each for each in known if each.modern_since)})_?v?\d(_|$)"
    )


def _is_probe(call: ast.Call) -> bool:
    is_lookup = (last_name(call.func), len(call.args)) in (("hasattr", 2), ("getattr", 3))
    return is_lookup and not re.search(_SETTINGS, last_name(call.args[0]))


def _gives_up(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return last_name(statement.value.func) in _EXITS
    return isinstance(statement, ast.Raise)


def _error_names(nodes: Iterable[ast.expr]) -> Iterable[str]:
    return [last_name(each) for node in nodes for each in (node.elts if isinstance(node, ast.Tuple) else [node])]
