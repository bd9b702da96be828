"""Ways of calling a layer, and of using its tensors and weights, that Keras 3 refuses."""

import ast
import inspect
import re
from typing import Any, Iterator, List, Set, Tuple

from compat_shims._libraries.keras.shared.symbolic_values import symbolic_values
from compat_shims._libraries.keras.telltales.reading import call_given, methods_of
from compat_shims.checking import Draft, Edit, Subject, spell_helper
from compat_shims.toolkit import is_spelled_out, keyword, last_name, literal, text_in

_LAYER = "keras.layers.Layer"
_MODE_NAMES = ("training", "is_training")
_OF_TENSOR_SHAPE = ("as_list", "rank", "ndims")
_WITH_LOSS = "compat_shims._libraries.keras.layers.added_losses.loss_layer:with_loss"
_OLD_WEIGHT_NAME = re.compile(r"\S*(kernel|bias|gamma|beta|embeddings):0")


def values_by_position(subject: Subject) -> Iterator[ast.AST]:
    for call in subject.facts.calls:
        values = [each for each in call.args[1:] if last_name(each) in _MODE_NAMES or isinstance(literal(each), bool)]
        if values and (call in subject.once(_calls_of_listed_layers) or subject.objects.is_instance(call.func, _LAYER)):
            yield values[0]


def with_keywords(subject: Subject, draft: Draft, value: ast.expr) -> List[Edit]:
    """Only where every `call` method that may be meant has the same names there."""
    call = call_given(subject, value)
    first = call.args.index(value)
    options = {names[first : len(call.args)] for names in _parameters_for(subject, call, first)}
    return draft.named(call, first, options.pop()) if len(options) == 1 and is_spelled_out(call) else []


def _parameters_for(subject: Subject, call: ast.Call, first: int) -> Iterator[Tuple[str, ...]]:
    method = ast.Attribute(call.func, "call", ast.Load())
    if subject.objects.is_member(method, _LAYER):
        # Keras 3 has moved the other parameters of some layers.
        for cls in subject.objects.classes(call.func):
            names = tuple(inspect.signature(cls.call).parameters)[1:]
            if first == 1 and names[1:2] == ("training",) and not subject.objects.is_subclass(cls, "keras.layers.RNN"):
                yield names
        return
    traced = [each for each in subject.own_definitions(method) if isinstance(each, ast.FunctionDef)]
    for each in traced or subject.once(_own_calls):
        names = tuple(parameter.arg for parameter in each.args.args[1:])
        missing = set(names[len(call.args) : len(names) - len(each.args.defaults)]) - {k.arg for k in call.keywords}
        if len(call.args) <= len(names) and not missing and (traced or names[first] in _MODE_NAMES):
            yield names


def _own_calls(subject: Subject) -> List[Any]:
    return list(methods_of(subject, _LAYER, "call"))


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


def as_sequences(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    return [draft.keyword_renamed(call, each, "sequences") for each in call.keywords if each.arg == "inputs"]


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


def as_layer_of_the_model(subject: Subject, draft: Draft, call: Any) -> List[Edit]:
    """The model is replaced by one whose first output has another name, which a dictionary of losses would miss."""
    is_simple = subject.statement_of(call) and len(call.args) == 1 and not call.keywords
    if not is_simple or not subject.once(symbolic_values).holds(call.args[0]) or subject.program_mentions(["loss={"]):
        return []
    function, imports = spell_helper(subject, draft, _WITH_LOSS)
    return [*imports, *draft.method_as_function(call, f"{draft.text(call.func.value)} = {function}")]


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


def as_builtin_call(subject: Subject, draft: Draft, member: ast.Attribute) -> List[Edit]:
    shape, parent = draft.text(member.value), subject.parent_of(member)
    if member.attr != "as_list":
        return [draft.replacing(member, f"len({shape})")]
    return [draft.replacing(parent, f"list({shape})")] if getattr(parent, "func", None) is member else []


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
