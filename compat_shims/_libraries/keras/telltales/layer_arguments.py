"""Arguments that the constructors of Keras 3 refuse."""

import ast
import inspect
from functools import lru_cache
from typing import FrozenSet, Iterator, List, Optional

from compat_shims._libraries.keras.telltales.reading import call_given, is_unknown_name
from compat_shims.checking import Draft, Edit, Finding, Subject, spell
from compat_shims.toolkit import UNMENDABLE, keyword, last_name, literal, passed, text_in

_LAYERS = "keras.layers."
_CONVOLUTIONS = [_LAYERS + f"Conv{rank}D{kind}" for rank in "123" for kind in ("", "Transpose")]
_KINDS_BY_ENDING = {"activation": "activations", "_regularizer": "regularizers", "_constraint": "constraints"}
_RENAMED = {"maxnorm": "max_norm", "nonneg": "non_neg", "unitnorm": "unit_norm"}
# These names stood for an object with Keras 2's defaults.
_OBJECTS = {"l1_l2": ("regularizers.L1L2", "(l1=0.01, l2=0.01)"), "LeakyReLU": ("layers.LeakyReLU", "()")}


def numbers_as_shapes(subject: Subject) -> Iterator[ast.AST]:
    shapes = [passed(call, 0, "shape") for call in subject.calls_of("keras.Input")]
    shapes += [keyword(call, "input_shape") for call in subject.calls_of(_LAYERS + "Layer")]
    return (shape for shape in shapes if shape and _is_number(subject, subject.written_value(shape)))


def as_tuple(subject: Subject, draft: Draft, shape: ast.expr) -> List[Edit]:
    start, end = draft.span(shape)
    if draft.code.endswith("=(", 0, start) and draft.code.startswith(")", end):
        return [draft.edit(end, end, ",")]
    return draft.between(shape, "(", ",)")


def _is_number(subject: Subject, node: Optional[ast.expr]) -> bool:
    if isinstance(node, ast.Subscript) and last_name(node.value) == "shape":
        return not isinstance(node.slice, ast.Slice)
    if isinstance(node, ast.BinOp):
        return _is_number(subject, node.left) and _is_number(subject, node.right)
    return isinstance(literal(node), int) or (isinstance(node, ast.Call) and last_name(node.func) == "len")


def fractional_sizes(subject: Subject) -> Iterator[ast.AST]:
    sizes = [passed(call, 0, "units") for call in subject.calls_of(_LAYERS + "Dense")]
    sizes += [passed(call, 0, "filters") for call in subject.calls_of(*_CONVOLUTIONS)]
    return (size for size in sizes if size and subject.is_surely_float(size))


def as_int(subject: Subject, draft: Draft, size: ast.expr) -> List[Edit]:
    return draft.wrapped(size, "int")


def slashed_names(subject: Subject) -> Iterator[ast.AST]:
    for call in subject.calls_of(_LAYERS + "Layer", "keras.Input"):
        name = keyword(call, "name")
        if name and _has_slash(subject.written_value(name)):
            yield name


def without_slashes(subject: Subject, draft: Draft, name: ast.expr) -> List[Edit]:
    """Not in a program that finds layers or weights by their names."""
    divides = any(isinstance(node, (ast.Div, ast.FloorDiv)) for node in ast.walk(name))
    if divides or not _has_slash(name) or subject.program_mentions(["get_layer", "by_name", ".name"]):
        return []
    return [draft.replacing(name, draft.text(name).replace("/", "_"))]


def _has_slash(node: Optional[ast.AST]) -> bool:
    if isinstance(node, ast.BinOp):
        return _has_slash(node.left) or _has_slash(node.right)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in ("format", "join"):
        return _has_slash(node.func.value)
    return any(map(_has_slash, node.values)) if isinstance(node, ast.JoinedStr) else "/" in text_in(node)


def unknown_names(subject: Subject) -> Iterator[ast.AST]:
    for call in subject.calls_of(_LAYERS + "Activation"):
        yield from (each for each in call.args[:1] if is_unknown_name(each, "activations"))
    for each in (each for call in subject.calls_of(_LAYERS + "Layer") for each in call.keywords):
        for ending, kind in _KINDS_BY_ENDING.items():
            if str(each.arg).endswith(ending) and is_unknown_name(each.value, kind):
                yield each.value


def as_known_today(subject: Subject, draft: Draft, name: ast.expr) -> List[Edit]:
    """A name that the program has registered itself may stand for anything."""
    if subject.program_mentions(["custom_object", "CustomObjectScope", "register_keras_serializable"]):
        return []
    if text_in(name) in _RENAMED:
        return [draft.replacing(name, f'"{_RENAMED[text_in(name)]}"')]
    maker, arguments = _OBJECTS.get(text_in(name)) or draft.give_up()
    text, imports = spell(subject, draft, ["keras." + maker, "tensorflow.keras." + maker], name, subject.facts.scope)
    return [*imports, draft.replacing(name, text + arguments)]


def negative_slopes(subject: Subject) -> Iterator[ast.AST]:
    for call in subject.calls_of(_LAYERS + "LeakyReLU"):
        slope = literal(passed(call, 0, "alpha"))
        if isinstance(slope, (int, float)) and slope < 0:
            yield call


def backward_halves(subject: Subject) -> Iterator[ast.AST]:
    for call in subject.calls_of(_LAYERS + "Bidirectional"):
        inner = subject.written_value(passed(call, 0, "layer"))
        if isinstance(inner, ast.Call) and literal(keyword(inner, "go_backwards")) is True:
            if not keyword(call, "backward_layer"):
                yield call


def names_by_position(subject: Subject) -> Iterator[ast.AST]:
    return (each for call in subject.calls_of("keras.Sequential") for each in call.args[1:2] if text_in(each))


def as_keyword(subject: Subject, draft: Draft, name: ast.expr) -> List[Edit]:
    return draft.named(call_given(subject, name), 1, ["name"])


def automatic_reductions(subject: Subject) -> Iterator[ast.AST]:
    for call in subject.calls_of("keras.losses.Loss"):
        reduction = keyword(call, "reduction")
        if reduction and (text_in(reduction) == "auto" or last_name(reduction) == "AUTO"):
            yield reduction


def as_average(subject: Subject, draft: Draft, reduction: ast.expr) -> List[Edit]:
    return [draft.replacing(reduction, '"sum_over_batch_size"')]


def find_unknown_keywords(subject: Subject) -> Iterator[Finding]:
    """These constructors take any keyword by their signature, and their base class refuses what is left over."""
    for site in subject.call_sites():
        is_layer = subject.objects.is_subclass(site.callee, _LAYERS + "Layer")
        is_strict = is_layer and not subject.objects.is_subclass(site.callee, "keras.Model")
        if not is_strict or not site.callee.__module__.startswith("keras."):
            continue
        shimmed = {name for shim in site.shims for name in (*shim.keywords, *shim.renamed)}
        for each in site.call.keywords:
            if each.arg and each.arg not in shimmed and each.arg not in _keywords_known_to(site.callee):
                message = f"{site.name} takes no {each.arg}= here. There is no shim for it."
                yield subject.finding(site.call, UNMENDABLE, f"{site.name}({each.arg}=)", message)


@lru_cache(maxsize=None)
def _keywords_known_to(cls: type) -> FrozenSet[str]:
    """The parameters of each constructor on the way up, and the strings by which those may take more out of kwargs."""
    constructors = (inspect.unwrap(vars(base)["__init__"]) for base in cls.__mro__[:-1] if "__init__" in vars(base))
    codes = [each.__code__ for each in constructors if hasattr(each, "__code__")]
    return frozenset(word for code in codes for word in (*code.co_varnames, *code.co_consts) if isinstance(word, str))
