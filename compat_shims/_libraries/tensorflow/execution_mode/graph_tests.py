"""Tests that need graph mode. Eagerly, the session methods of `tf.test.TestCase` give nothing that can run a graph."""

import ast
import re
from typing import Any, Iterator, List, Tuple

from compat_shims.toolkit import Code, Facts, Source, last_line, last_name, walk

_OPENERS = ("test_session", "session", "cached_session")
_ENTERING = ("as_default", "graph_mode")
_BASES = ("tensorflow.test.TestCase", "tensorflow.compat.v1.test.TestCase", "tensorflow.python.platform.test.TestCase")
# A decorator with such a name chooses the mode, or runs the test only in one.
_CHOOSES_MODE = re.compile(r"(?i)v1|v2|tf1|tf2|graph|eager|skip")
_SWITCHES = ("disable_eager_execution", "disable_v2_behavior", "enable_eager_execution", "enable_v2_behavior")


def has_tests(code: Code) -> bool:
    classes = _classes(code.facts) if code.facts and code.mentions("TestCase") else []
    return any(method.name.startswith("test") for cls in classes for method in _methods(cls))


def session_blocks(code: Code) -> Iterator[Tuple[int, str]]:
    """Each `with` that opens a test's session and then uses it as only a graph allows."""
    if code.facts is not None and code.mentions("session(") and not any(map(code.mentions, _SWITCHES)):
        yield from _blocks_in(_classes(code.facts), code)


def proof_of_age(source: Source) -> Iterator[Tuple[int, str]]:
    """A base class from another file might enter a graph itself, so only TensorFlow's own counts."""
    bases = {use.node for use in source.uses if use.name in _BASES}
    if bases and source.code.mentions("session("):
        yield from _blocks_in([cls for cls in _classes(source.facts) if not bases.isdisjoint(cls.bases)], source.code)


def switches_mode(source: Source) -> Iterator[Tuple[int, str]]:
    """Under a version check too, where the switch is there for the installed version."""
    return ((use.node.lineno, "uses " + use.name) for use in source.facts.uses if use.name.endswith(_SWITCHES))


def _classes(facts: Facts) -> List[Any]:
    classes = (scope.node for scope in facts.scopes if isinstance(scope.node, ast.ClassDef))
    return [cls for cls in classes if any("Test" in last_name(base) for base in cls.bases)]


def _methods(cls: Any) -> List[Any]:
    return [node for node in cls.body if isinstance(node, ast.FunctionDef)]


def _blocks_in(classes: List[Any], code: Code) -> Iterator[Tuple[int, str]]:
    # Walking a method is slow, so the text says first which ones are worth it.
    lines = code.text.encode(errors="replace").splitlines()
    for cls in classes:
        yield from _blocks_in_class(cls, code, lines)


def _blocks_in_class(cls: Any, code: Code, lines: List[bytes]) -> Iterator[Tuple[int, str]]:
    assert code.facts is not None
    helpers = [method for method in _methods(cls) if not method.name.startswith("test")]
    in_graph = [method for method in _mentioning(_methods(cls), lines, _ENTERING) if _enters_graph(method)]
    if _chooses_mode(cls) or any(method in helpers for method in in_graph):
        return
    plain = [method for method in _methods(cls) if not (_chooses_mode(method) or method in in_graph)]
    # A helper runs in the mode of whichever test calls it.
    if len(plain) < len(_methods(cls)):
        plain = [method for method in plain if method not in helpers]
    for method in _mentioning(plain, lines, _OPENERS):
        for block in _with_statements(method):
            for item in block.items:
                opener = _method_called(item.context_expr, "self")
                is_real = opener in _OPENERS and opener not in code.facts.defined
                if is_real and block.lineno not in code.facts.guarded_lines and _needs_graph(block, item, opener):
                    yield block.lineno, f"runs a graph in self.{opener}()"


def _with_statements(method: ast.AST) -> Iterator[ast.With]:
    statements = [method]
    for statement in statements:
        if isinstance(statement, ast.With):
            yield statement
        for field in ("body", "orelse", "handlers", "finalbody", "cases"):
            statements += getattr(statement, field, ())


def _mentioning(methods: List[Any], lines: List[bytes], words: Tuple[str, ...]) -> Iterator[Any]:
    for method in methods:
        text = b"".join(lines[method.lineno - 1 : last_line(method)])
        if any(word.encode() in text for word in words):
            yield method


def _needs_graph(block: ast.With, item: ast.withitem, opener: str) -> bool:
    session = getattr(item.optional_vars, "id", "")
    for call in (node for node in walk(block) if isinstance(node, ast.Call)):
        if isinstance(call.func, ast.Attribute) and call.func.attr == "eval" and not call.args:
            return True
        # Eagerly, a cached session still hands back values, but takes no feeds.
        if _method_called(call, session) == "run" and (opener != "cached_session" or call.args[1:] or call.keywords):
            return True
    return False


def _method_called(node: ast.AST, receiver: str) -> str:
    function = getattr(node, "func", None)
    is_match = isinstance(function, ast.Attribute) and getattr(function.value, "id", None) == receiver
    return last_name(function) if function and is_match else ""


def _chooses_mode(definition: Any) -> bool:
    return any(_CHOOSES_MODE.search(last_name(getattr(each, "func", each))) for each in definition.decorator_list)


def _enters_graph(method: ast.AST) -> bool:
    return any(getattr(node, "attr", "") in _ENTERING for node in walk(method))
