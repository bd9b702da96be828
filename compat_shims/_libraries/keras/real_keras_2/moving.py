"""For `fix --to tf-keras`: importing tf_keras wherever a file imported Keras."""

import ast
import re
from typing import Iterator, List

from compat_shims import toolkit
from compat_shims._libraries.keras.optimizers.builtin.optimizer_rewrites import Made, optimizers_in
from compat_shims._libraries.keras.real_keras_2 import choosing, early_idioms
from compat_shims.checking import Draft, Edit, Subject, Traced, spell

_ROOT = re.compile(
    r"(tensorflow\.(compat\.v[12]\.)?)?keras(?=\.|$)|tensorflow(?=\.(losses|metrics|optimizers|initializers)\b)"
)
_ON_KERAS_3 = ("keras_tuner", "kerastuner", "keras_hub", "keras_nlp", "keras_cv", "scikeras")


def obstacle() -> str:
    return "" if choosing.has_matching_release() else choosing.install_command()


def move(subject: Subject, draft: Draft) -> Iterator[Edit]:
    for name, _ in subject.facts.imports:
        if name.partition(".")[0] in _ON_KERAS_3:
            raise ValueError(f"it imports {name}, which builds on Keras 3")
    if any(use.conditional and _ROOT.match(use.name) for use in subject.facts.uses):
        raise ValueError("it chooses its Keras as it runs")
    graph_idiom = re.search(r"\b(K|backend)\.(gradients|placeholder|learning_phase|get_session)\b", subject.code.text)
    if graph_idiom and not any(early_idioms.GRAPH_MODE.search(code.text) for code in subject.program()):
        raise ValueError(f"tf-keras has {graph_idiom.group()} only in graph mode")
    moving = [each for each in subject.meant() if _ROOT.match(each.use.name)]
    for traced in moving:
        _require_in_tf_keras(subject, traced)
    optimizers = {made.node: made for made in optimizers_in(subject) if _is_legacy(subject, made)}
    for node, made in optimizers.items():
        name, imports = spell(subject, draft, ["tf_keras.optimizers.legacy." + made.kind], node, made.scope)
        yield from imports
        yield draft.replacing(node.func, name) if isinstance(node, ast.Call) else draft.replacing(node, name + "()")
    for traced in (each for each in moving if each.use.call not in optimizers):
        if isinstance(traced.use.node, (ast.Import, ast.ImportFrom)):
            yield _import_moved(draft, traced.use.node)
        else:
            yield from _use_moved(subject, draft, traced)


def _in_tf_keras(name: str) -> str:
    return _ROOT.sub("tf_keras", name, count=1) if _ROOT.match(name) else name


def _require_in_tf_keras(subject: Subject, traced: Traced) -> None:
    written = ".".join(traced.use.name.split(".")[: len(traced.steps)])
    if not subject.objects.has(_in_tf_keras(written)):
        raise ValueError(f"tf-keras lacks {toolkit.shortened(written)}, on line {traced.use.node.lineno}")


def _is_legacy(subject: Subject, made: Made) -> bool:
    """The optimizers of before 2.11 are kept under another name."""
    return not made.is_legacy and (subject.predates("keras", "2.11") or "decay" in made.keywords)


def _import_moved(draft: Draft, statement: ast.stmt) -> Edit:
    if (
        isinstance(statement, ast.ImportFrom)
        and _ROOT.match(statement.module or "")
        and "keras" in str(statement.module)
    ):
        start = draft.code.index(str(statement.module), draft.span(statement)[0])
        return draft.edit(start, start + len(str(statement.module)), _in_tf_keras(str(statement.module)))
    lines = [_import_of(statement, alias) for alias in statement.names]  # type: ignore[attr-defined]
    indent = draft.own_line_indent(statement)
    return draft.replacing(statement, ("; " if indent is None else draft.newline + indent).join(lines))


def _import_of(statement: ast.stmt, alias: ast.alias) -> str:
    prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
    name, bound = _in_tf_keras(prefix + alias.name), alias.asname or alias.name
    if "." in bound:
        # `import keras.layers` binds `keras`, and `import tensorflow.keras` binds `tensorflow`.
        package = bound.partition(".")[0]
        return "import tf_keras as keras" if package == "keras" else "import " + package
    module, _, last = name.rpartition(".")
    renaming = "" if last == bound else f" as {bound}"
    return f"from {module} import {last}{renaming}" if module else f"import {last}{renaming}"


def _use_moved(subject: Subject, draft: Draft, traced: Traced) -> List[Edit]:
    """Where the way to Keras is written in the expression, and not in an import."""
    found = _ROOT.match(traced.use.name)
    assert found is not None
    index = found.group().count(".")
    if index < traced.first_written - ("keras" not in found.group()) or not traced.use.name.startswith("tensorflow"):
        return []
    name, imports = spell(subject, draft, ["tf_keras"], traced.use.node, traced.use.scope)
    return [*imports, draft.replacing(traced.node_at(index), name)]
