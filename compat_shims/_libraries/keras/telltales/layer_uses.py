"""Ways of calling a layer, and of using its tensors and weights, that Keras 3 refuses."""

import ast
import re
from typing import Iterator, Set

from compat_shims._libraries.keras.shared.symbolic_values import symbolic_values
from compat_shims._libraries.keras.telltales.reading import methods_of
from compat_shims.checking import Subject
from compat_shims.toolkit import keyword, last_name, literal, text_in

_LAYER = "keras.layers.Layer"
_MODE_NAMES = ("training", "is_training")
_OF_TENSOR_SHAPE = ("as_list", "rank", "ndims")
_OLD_WEIGHT_NAME = re.compile(r"\S*(kernel|bias|gamma|beta|embeddings):0")


def values_by_position(subject: Subject) -> Iterator[ast.AST]:
    for call in subject.facts.calls:
        values = [each for each in call.args[1:] if last_name(each) in _MODE_NAMES or isinstance(literal(each), bool)]
        if values and (call in subject.once(_calls_of_listed_layers) or subject.objects.is_instance(call.func, _LAYER)):
            yield values[0]


def _calls_of_listed_layers(subject: Subject) -> Set[ast.AST]:
    """A layer often keeps others in a list, out of which they cannot be traced."""
    found: Set[ast.AST] = set()
    for method in methods_of(subject, _LAYER, "call"):
        inside = list(ast.walk(method))
        members = {last_name(each.target) for each in inside if isinstance(each, ast.For) and _is_own(each.iter)}
        for call in (each for each in inside if isinstance(each, ast.Call)):
            is_indexed = isinstance(call.func, ast.Subscript) and _is_own(call.func.value)
            if is_indexed or getattr(call.func, "id", None) in members:
                found.add(call)
    return found


def _is_own(node: ast.expr) -> bool:
    return isinstance(node, ast.Attribute) and last_name(node.value) == "self"


def renamed_inputs(subject: Subject) -> Iterator[ast.AST]:
    return _recurrent_calls_with(subject, "inputs")


def recurrent_constants(subject: Subject) -> Iterator[ast.AST]:
    return _recurrent_calls_with(subject, "constants")


def _recurrent_calls_with(subject: Subject, name: str) -> Iterator[ast.AST]:
    for call in (each for each in subject.facts.calls if keyword(each, name)):
        is_recurrent = any(
            subject.objects.is_instance(call.func, "keras.layers." + each) for each in ("RNN", "Bidirectional")
        )
        # A subclass may have a call() of its own.
        if is_recurrent and subject.objects.is_only_librarys(ast.Attribute(call.func, "call", ast.Load())):
            yield call


def symbolic_losses(subject: Subject) -> Iterator[ast.AST]:
    calls = subject.method_calls("keras.Model", "add_loss")
    return (call for call, method in calls if last_name(method.value) != "self")


def added_metrics(subject: Subject) -> Iterator[ast.AST]:
    return (call for call, _ in subject.method_calls(_LAYER, "add_metric"))


def shapes_as_objects(subject: Subject) -> Iterator[ast.AST]:
    members = [node for name in _OF_TENSOR_SHAPE for node in subject.facts.attributes.get(name, ())]
    for node in members:
        if isinstance(node.value, ast.Attribute) and node.value.attr == "shape":
            if subject.once(symbolic_values).holds(node.value.value):
                yield node
    for method in methods_of(subject, _LAYER, "build", "compute_output_shape") if members else ():
        inside = list(ast.walk(method))
        assigned = {each.id for each in inside if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        shapes = {each.arg for each in method.args.args[1:]} - assigned
        yield from (node for node in set(members).intersection(inside) if _variable_in(node.value) in shapes)


def _variable_in(node: ast.expr) -> str:
    """The name in `shape` or in `shape[0]`."""
    whole = node.value if isinstance(node, ast.Subscript) else node
    return whole.id if isinstance(whole, ast.Name) else ""


def old_weight_names(subject: Subject) -> Iterator[ast.AST]:
    nodes = subject.nodes if "name" in subject.facts.attributes else ()
    return (node for node in nodes if _OLD_WEIGHT_NAME.fullmatch(text_in(node)))


def saved_lambdas(subject: Subject) -> Iterator[ast.AST]:
    if subject.program_mentions(["Lambda(lambda"]) and not subject.program_mentions(["enable_unsafe_deserialization"]):
        yield from (call for call in subject.calls_of("keras.models.load_model") if not keyword(call, "safe_mode"))


def listed_outputs(subject: Subject) -> Iterator[ast.AST]:
    """Only for a list that is filled at run time, in code that is known to be old."""
    if subject.era("keras").is_old() and subject.program_mentions([".output)", ".output\n"]):
        for call in (each for each in subject.facts.calls if last_name(each.func) in ("Model", "__init__")):
            outputs = keyword(call, "outputs")
            if isinstance(outputs, ast.Name) and subject.code.mentions(f" {outputs.id} = []"):
                yield outputs
