"""Uses of an optimizer that ended with Keras 2.11 or with Keras 3."""

import ast
from typing import Dict, Iterator, List, Optional, Tuple

from compat_shims._libraries.keras.telltales.reading import calls_on_models
from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import chain, passed

_OPTIMIZER = "keras.optimizers.Optimizer"


def variables_called(subject: Subject) -> Iterator[ast.AST]:
    return (call for call, _ in subject.method_calls(_OPTIMIZER, "variables"))


def as_attribute(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    return [draft.replacing(call, draft.text(call.func))]


def shared_optimizers(subject: Subject) -> Iterator[ast.AST]:
    # What `fix` writes after each `compile` builds a shared optimizer for all its models.
    if subject.code.mentions("train_as_compiled("):
        return
    first_served: Dict[ast.AST, str] = {}
    for call, optimizer, model in _services(subject):
        made = subject.written_value(optimizer) if isinstance(optimizer, ast.Name) else None
        if made is not None and model and subject.objects.constructs(made, _OPTIMIZER):
            if first_served.setdefault(made, model) != model:
                yield call


def _services(subject: Subject) -> Iterator[Tuple[ast.Call, Optional[ast.expr], str]]:
    """Each call that gives an optimizer some variables, with the optimizer and the name of their model."""
    if not any(subject.calls_of(_OPTIMIZER)) or any(subject.method_calls(_OPTIMIZER, "build")):
        return
    for call in calls_on_models(subject, "compile"):
        yield call, passed(call, 0, "optimizer"), _spelling(call.func.value)  # type: ignore[attr-defined]
    for call, method in subject.method_calls(_OPTIMIZER, "apply_gradients"):
        pairs = call.args[0] if call.args else None
        variables = pairs.args[-1] if isinstance(pairs, ast.Call) and pairs.args else None
        if isinstance(variables, ast.Attribute):
            yield call, method.value, _spelling(variables.value)


def _spelling(node: ast.expr) -> str:
    return "".join(chain(node) or ())


def optimizers_in_graphs(subject: Subject) -> Iterator[ast.AST]:
    if subject.program_mentions(["disable_eager_execution(", "disable_v2_behavior("]):
        yield from subject.calls_of(_OPTIMIZER)
