"""Which keys of a model's logs a file reads, and which words it may be naming a metric of its own by."""

import ast
import math
import re
from functools import lru_cache
from typing import Any, Iterator, List, NamedTuple, Set, Tuple

from compat_shims.toolkit import Source, last_line

Sightings = Iterator[Tuple[Any, ...]]

# The paths of `History.history`, of one of its frames, and of what a callback's hook is given.
_LOGS = re.compile(r"\)\.history$|\)\.on_\w+\(logs\)$")
_PLACEHOLDER = re.compile(r"\{(\w+)[:}]")
_MONITORS_FIRST = ("EarlyStopping", "ReduceLROnPlateau")


class _Read(NamedTuple):
    key: str
    line: int
    # A missing key would raise.
    is_needed: bool
    # What is read from is known to be Keras's.
    is_resolved: bool = True


def expects(source: Source, metric: str) -> Sightings:
    return _expected(source, _reads_of(source, metric))


def expects_accuracy(source: Source) -> Sightings:
    """Old Keras too logged a function such as `binary_accuracy` under its own name."""
    found = _reads_of(source, "accuracy")
    return _expected(source, (read for read in found if read.key in ("accuracy", "val_accuracy")))


def _expected(source: Source, found: Iterator[_Read]) -> Sightings:
    for read in found:
        if not _is_guarded(source, read.line, read.key):
            yield read.line, f"expects the log key {read.key!r}", not (read.is_needed and read.is_resolved)


def reads(source: Source, metric: str) -> Sightings:
    return ((read.line, f"reads {read.key!r}") for read in _reads_of(source, metric))


def needs(source: Source, metric: str) -> Sightings:
    return ((read.line, f"reads {read.key!r}") for read in _reads_of(source, metric) if read.is_needed)


def asks_for(source: Source, metric: str) -> Sightings:
    return ((line, f"names {metric!r}") for line, word in _words(source) if word == metric)


def names(source: Source, metric: str) -> Sightings:
    # A function can be a metric without being called by name, so its definition counts wherever it is.
    words = [(0, name) for name in sorted(source.facts.defined - source.facts.stored)]
    words += _words(source) if source.code.mentions(metric + '"') or source.code.mentions(metric + "'") else []
    named = [(line, word) for line, word in words if _is_key_for(word, metric)]
    too_late = _end_of_first_need(source, metric) if named else math.inf
    return ((line, f"names {word!r}") for line, word in named if line <= too_late)


def _end_of_first_need(source: Source, metric: str) -> float:
    """Where a script has first needed the key at its top level, so that nothing further down can have supplied it."""
    outline = source.code.outline
    needed = (read.line for read in _reads_of(source, metric) if read.is_needed and read.is_resolved)
    lines = [line for line in needed if outline.unit_at(line) is outline.body]
    if not lines or source.code.is_cell:
        return math.inf
    statements: List[ast.stmt] = source.facts.tree.body  # type: ignore[attr-defined]
    return min(last_line(each) for each in statements if last_line(each) >= min(lines))


def _is_guarded(source: Source, line: int, key: str) -> bool:
    return source.is_guarded(line) or key in _tested_keys(source)


@lru_cache(maxsize=1)
def _tested_keys(source: Source) -> Set[str]:
    """Code that asks whether a key is there is ready for it to be missing."""
    tests = (node for node in source.nodes(ast.Compare) if isinstance(node.ops[0], (ast.In, ast.NotIn)))
    return {source.text_in(node.left) for node in tests if "history" in ast.dump(node) or "'logs'" in ast.dump(node)}


def _is_key_for(key: str, metric: str) -> bool:
    """Also `val_acc`, and `digit_acc` for one of several outputs."""
    return ("_" + key).endswith("_" + metric)


def _reads_of(source: Source, metric: str) -> Iterator[_Read]:
    for node, holder, key, is_needed in _lookups(source):
        if _is_key_for(key, metric):
            if holder is None or _is_logs(source, holder):
                yield _Read(key, node.lineno, is_needed)
            elif _may_be_logs(source, holder):
                yield _Read(key, node.lineno, is_needed, False)


@lru_cache(maxsize=1)
def _lookups(source: Source) -> List[Tuple[Any, Any, str, bool]]:
    """Each node that asks for a key, what it asks (None for Keras itself), the key, and whether it has to be there."""
    subscripts = (node for node in source.nodes(ast.Subscript) if isinstance(node.ctx, ast.Load))
    keyed = ((node, _key_of(source, node)) for node in subscripts)
    found: List[Any] = [(node, node.value, key, not _is_guarded(source, node.lineno, key)) for node, key in keyed]
    for call in source.facts.calls:
        if isinstance(call.func, ast.Attribute) and call.func.attr == "get" and call.args:
            found.append((call, call.func.value, source.text_in(call.args[0]), False))
    for call, name in ((use.call, use.name.rpartition(".")[2]) for use in source.uses if use.call):
        monitors = [each.value for each in call.keywords if each.arg == "monitor"]
        monitors += call.args[:1] if name in _MONITORS_FIRST else []
        found += [(call, None, source.text_in(each), False) for each in monitors]
        if name == "ModelCheckpoint":
            found += [(call, None, key, True) for key in _file_name_keys(source, call)]
    return [each for each in found if each[2]]


def _file_name_keys(source: Source, call: ast.Call) -> List[str]:
    """The name is often built in a variable, so every pattern in the file counts."""
    patterns = (text for _, text in source.texts() if "{" in text and re.search(r"\.(h5|hdf5|ckpt|model)$", text))
    is_own_format = "format" in source.facts.attributes and any(
        each.keywords for each in source.facts.calls if getattr(each.func, "attr", "") == "format"
    )
    return [] if is_own_format else [key for text in patterns for key in _PLACEHOLDER.findall(text)]


def _key_of(source: Source, node: Any) -> str:
    return source.text_in(node.slice.value if type(node.slice).__name__ == "Index" else node.slice)


def _is_logs(source: Source, holder: ast.AST) -> bool:
    holder = _frame_source(source, holder)
    return any(map(_LOGS.search, source.own_paths(holder)))


def _may_be_logs(source: Source, holder: ast.AST) -> bool:
    """The `history` of an object that another library made from a Keras model, or that we cannot trace."""
    holder = _frame_source(source, holder)
    if isinstance(holder, ast.Attribute) and holder.attr == "history":
        return "history" not in source.facts.stored and not source.is_plain(holder.value)
    return any(path.endswith(").history") and not path.startswith("builtins.") for path in source.paths(holder))


def _frame_source(source: Source, holder: ast.AST) -> ast.AST:
    """What a table was made from, for `table = DataFrame(history.history)`."""
    for node in source.nodes(ast.Assign) if source.code.mentions("DataFrame") else ():
        made = node.value
        if isinstance(made, ast.Call) and made.args and "DataFrame" in ast.dump(made.func):
            if getattr(node.targets[0], "id", "") == getattr(holder, "id", None):
                return made.args[0]
    return holder


@lru_cache(maxsize=1)
def _words(source: Source) -> List[Tuple[int, str]]:
    """Code that names a metric the old way itself runs on any version."""
    nodes: List[Any] = [each for kind in (ast.List, ast.Tuple) for node in source.nodes(kind) for each in node.elts]  # type: ignore[attr-defined]
    for call in source.nodes(ast.Call):
        for value in (each.value for each in call.keywords if each.arg in ("name", "metrics")):
            nodes += [value, *getattr(value, "values", ())]
        callee = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        nodes += call.args[:1] if callee[:1].isupper() and callee not in (*_MONITORS_FIRST, "ModelCheckpoint") else []
    words = [(node.lineno, source.text_in(node)) for node in nodes]
    for node in source.nodes(ast.Subscript):
        if isinstance(node.ctx, ast.Store) and _key_of(source, node) and _is_logs(source, node.value):
            words.append((node.lineno, _key_of(source, node)))
    return words
