"""For `fix`: an Input in place of `batch_input_shape=`, and a loop in place of `model.reset_states()`."""

import ast
import re
from typing import Any, Dict, Iterator, List

from compat_shims.checking import Draft, Edit, Subject, Traced, spell
from compat_shims.toolkit import chain

# With any of these, a stateful layer may lie deeper than `model.layers`.
_NESTING = re.compile(r"\bclass\s|TimeDistributed|load_model|model_from_|applications|stateful_layer")
_OF_INPUT = {"batch_input_shape": "batch_shape", "input_shape": "shape", "batch_size": "batch_size"}
_WHOLE_SHAPES = ({"batch_input_shape"}, {"input_shape", "batch_size"})
_SEMICOLON = re.compile(r"[ \t]*;")


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    if not subject.runs("keras", ">=3"):
        return
    models = [
        each for each in subject.traced if each.use.call and subject.objects.constructs(each.use.call, "keras.Model")
    ]
    # The input's name would change.
    for model in models if not re.search(r"_input[\"']", draft.code) else ():
        with draft.attempt():
            yield _with_input(subject, draft, model)
    if len(models) == 1 and len(subject.program()) == 1 and not _NESTING.search(draft.code):
        for call, function in subject.method_calls("keras.Model", "reset_states"):
            if not call.args and not call.keywords:
                with draft.attempt():
                    yield [_resetting_each(subject, draft, call, draft.text(function.value))]


def _with_input(subject: Subject, draft: Draft, model: Traced) -> List[Edit]:
    made = model.use.call
    if made is None or not subject.objects.constructs(made, "keras.Sequential"):
        draft.give_up()
    listed = made.args[0].elts if made.args and isinstance(made.args[0], ast.List) else []
    adding = None if made.args or made.keywords else subject.once(_first_adds).get(made)
    first = adding.value.args[0] if adding else next(iter(listed), None)
    if not isinstance(first, ast.Call) or not subject.objects.constructs(first, "keras.layers.Layer"):
        draft.give_up()
    sizes = [each for each in first.keywords if each.arg in _OF_INPUT]
    if {each.arg for each in sizes} not in _WHOLE_SHAPES or {None, "dtype"} & {each.arg for each in first.keywords}:
        draft.give_up()
    if subject.objects.constructs(first, "keras.layers.InputLayer"):
        draft.give_up()
    root = model.use.name.partition("keras.")[0]
    name, edits = spell(subject, draft, [root + "keras.Input"], first, model.use.scope)
    arguments = ", ".join(f"{_OF_INPUT[str(each.arg)]}={draft.text(each.value)}" for each in sizes)
    text = f"{name}({arguments})"
    edits += [draft.without(first, each) for each in sizes]
    if adding:
        return [*edits, draft.line_before(adding, f"{draft.text(adding.value.func)}({text})")]
    return [*edits, draft.edit(draft.span(first)[0], draft.span(first)[0], text + ", ")]


def _first_adds(subject: Subject) -> Dict[ast.AST, Any]:
    """For each call as in `model = Sequential()`, the next statement, if that is `model.add(layer)`."""
    found: Dict[ast.AST, Any] = {}
    for body in (getattr(node, "body", None) for node in subject.nodes):
        for first, second in zip(body, body[1:]) if isinstance(body, list) else ():
            if isinstance(first, ast.Assign) and isinstance(second, ast.Expr):
                call, model = second.value, chain(first.targets[0])
                if (
                    isinstance(call, ast.Call)
                    and len(call.args) == 1
                    and model
                    and chain(call.func) == (model[0], model[1] + ".add")
                ):
                    found[first.value] = second
    return found


def _resetting_each(subject: Subject, draft: Draft, call: ast.Call, model: str) -> Edit:
    statement = subject.statement_of(call)
    indent = draft.own_line_indent(statement) if statement else None
    if indent is None or _SEMICOLON.match(draft.code, draft.span(call)[1]):
        draft.give_up()
    step = "\t" if "\t" in indent else "    "
    lines = [
        f"for stateful_layer in {model}.layers:",
        step + 'if getattr(stateful_layer, "stateful", False):',
        2 * step + "stateful_layer.reset_state()",
    ]
    return draft.replacing(call, (draft.newline + indent).join(lines))
