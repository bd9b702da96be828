"""For `check` and `fix`: Keras 3 no longer turns a TensorFlow op on a symbolic tensor into a layer."""

import ast
import re
from typing import Dict, Iterator, List, Tuple

from compat_shims._libraries.keras.shared.symbolic_values import symbolic_values
from compat_shims.checking import Draft, Edit, Finding, Subject, Traced, spell, spell_helper
from compat_shims.toolkit import SHIM, is_spelled_out, passed, shortened

_FIX = "use keras.ops, or put the op in a layer"
_AS_LAYER = "compat_shims._libraries.keras.tensors.function_layers:as_layer"
_BACKEND = re.compile(r"(tensorflow\.)?keras\.backend\.")
# These compute nothing from a tensor's values.
_NO_OPS = re.compile(
    r"tensorflow\.(compat\.v1\.)?(data\.|nest\.|is_tensor|print)|.*keras\.backend\."
    r"(int_shape|is_keras_tensor|is_sparse|is_placeholder|function|gradients|dtype|ndim|eval|get_value|count_params)$"
)
_NO_LAYERS = re.compile(r"\.(gradients|GradientTape|Variable|variable|placeholder|Session|update\w*|in_t\w+_phase)$")
_UNARY = "abs exp log square tanh sigmoid sign sin cos stop_gradient"
_REDUCTION = ("x", "axis", "keepdims")
# For each function, its equal in keras.ops, and the parameters that the two share.
_IN_TENSORFLOW: Dict[str, Tuple[str, Tuple[str, ...]]] = {
    **{name: (name, ("x",)) for name in f"{_UNARY} sqrt relu relu6 elu softplus negative".split()},
    **{name: (name, ("x", "y")) for name in ("add", "subtract", "multiply", "maximum", "minimum")},
    **{"reduce_" + name: (name, _REDUCTION) for name in ("sum", "mean", "max", "min")},
    **{name: (name, ("x", "axis")) for name in ("expand_dims", "stack", "softmax")},
    "concat": ("concatenate", ("values", "axis")),
    "cast": ("cast", ("x", "dtype")),
    "reshape": ("reshape", ("x", "shape")),
}
_IN_THE_BACKEND: Dict[str, Tuple[str, Tuple[str, ...]]] = {
    **{name: (name, ("x",)) for name in _UNARY.split()},
    **{name: (name, _REDUCTION) for name in ("sum", "mean", "max", "min")},
}
_EQUALS = {
    **dict.fromkeys(["tensorflow", "tensorflow.math", "tensorflow.nn"], _IN_TENSORFLOW),
    "tensorflow.keras.backend": _IN_THE_BACKEND,
}
_SAME_KEYWORDS = {"axis", "keepdims", "dtype"}
# TensorFlow's mean of whole numbers is a whole number, and Keras's is not.
_WHOLE_NUMBERS = re.compile(r"int(8|16|32|64)|[\"']int[\"']|argm(ax|in)|\.shape\(")


def find(subject: Subject) -> Iterator[Finding]:
    for traced in _symbolic_ops(subject):
        name = shortened(traced.use.name)
        message = f"{name} is given a symbolic Keras tensor, which Keras 3 rejects."
        yield subject.finding(traced.use.node, SHIM, name, message, fix=_FIX)


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    # A name that needs a shim is rewritten first.
    for traced in _symbolic_ops(subject):
        if not traced.is_patched() and not _NO_LAYERS.search(traced.use.name):
            with draft.attempt():
                yield _in_keras_ops(subject, draft, traced) or _as_layer(subject, draft, traced)


def _symbolic_ops(subject: Subject) -> Iterator[Traced]:
    for traced in subject.meant():
        name, call = traced.use.name, traced.use.call
        is_op = _BACKEND.match(name) or (name.startswith("tensorflow.") and "keras" not in name)
        if call and is_op and not _NO_OPS.match(name) and not isinstance(traced.value, type):
            if subject.once(symbolic_values).is_given_to(call):
                yield traced


def _in_keras_ops(subject: Subject, draft: Draft, traced: Traced) -> List[Edit]:
    call, (module, _, function) = traced.use.call, traced.use.name.rpartition(".")
    table = _EQUALS.get(module, {})
    if call is None or function not in table or not is_spelled_out(call):
        return []
    equal, parameters = table[function]
    keywords = {each.arg for each in call.keywords}
    if not 0 < len(call.args) <= len(parameters) or not keywords <= _SAME_KEYWORDS.intersection(parameters):
        return []
    shape = passed(call, 1, "shape") if equal == "reshape" else None
    if shape is not None and not _is_fixed_shape(subject, shape):
        return []
    if equal == "mean" and subject.of_program(_has_whole_numbers):
        return []
    targets = ["keras.ops." + equal, "tensorflow.keras.ops." + equal]
    name, imports = spell(subject, draft, targets, call.func, traced.use.scope)
    return [*imports, draft.replacing(call.func, name)]


def _is_fixed_shape(subject: Subject, shape: ast.expr) -> bool:
    return isinstance(shape, (ast.List, ast.Tuple)) and not subject.once(symbolic_values).holds(shape)


def _has_whole_numbers(subject: Subject) -> bool:
    return any(_WHOLE_NUMBERS.search(code.text) for code in subject.program())


def _as_layer(subject: Subject, draft: Draft, traced: Traced) -> List[Edit]:
    function, imports = spell_helper(subject, draft, _AS_LAYER)
    return [*imports, *draft.wrapped(traced.use.node, function)]
