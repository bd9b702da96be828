"""Keras 1 took a kernel's sides one by one, where Keras 2 takes its size and then its stride."""

import ast
from typing import TYPE_CHECKING, Any, Iterator, List, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.layers.keras_1_keywords import GEOMETRY, constructors
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.layer_arguments import kind_of, ordering, sequence_shape, take, whole_number
from compat_shims.shim import Clue, Rewrite
from compat_shims.toolkit import Call, Source, literal

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject

_KERNEL_SIDES = {2: ("nb_row", "nb_col"), 3: ("kernel_dim1", "kernel_dim2", "kernel_dim3")}
_KERAS_1_ONLY = (*GEOMETRY, "output_shape")
_KERAS_2_ONLY = {"padding", "strides", "data_format"}
_RENAMED = {"border_mode": "padding", "subsample": "strides"}
_LEFT_ALONE = {"nb_row", "nb_col", "dim_ordering", "atrous_rate", None}


def convolution(call: Call) -> Any:
    prepare_convolution(call)
    return call.proceed()


def prepare_convolution(call: Call) -> None:
    kind, kwargs = kind_of(call), call.kwargs
    rank = int(next(filter(str.isdigit, kind)))
    if rank == 1:
        sequence_shape(call)
    else:
        _kernel_sides(call, rank)
    for old, new in (*_RENAMED.items(), ("atrous_rate", "dilation_rate")):
        if old in kwargs:
            kwargs[new] = take(call, old)
    if "Transpose" in kind and take(call, "output_shape") is not None:
        call.note("As in Keras 2, the output's shape follows from the strides and padding.", fidelity="approximate")
    if "Separable" in kind and "init" in kwargs:
        kwargs["depthwise_initializer"] = kwargs["pointwise_initializer"] = take(call, "init")
    if kind.startswith(("Separable", "Depthwise")) and toolkit.is_running("keras", ">=3"):
        for key in ("kernel_initializer", "kernel_regularizer", "kernel_constraint"):
            if key in kwargs:
                call.note(f"{key}= had no effect on this layer, and has none.")
                del kwargs[key]
    if not kind.startswith("Depthwise"):
        whole_number(call, "filters")
    ordering(call)


def _kernel_sides(call: Call, rank: int) -> None:
    """Keras 1 took a kernel's sides one by one, where the second is now the stride."""
    args, kwargs = call.args, call.kwargs
    if call.shim.id.startswith("keras.layers.Depthwise"):
        return
    sides = [*args[1:], *(kwargs[key] for key in _KERNEL_SIDES[rank] if key in kwargs)]
    if "Transpose" in call.shim.id and len(args) == rank + 2 and isinstance(args[-1], tuple) and len(args[-1]) > rank:
        kwargs["output_shape"] = sides.pop()
    if len(sides) != rank or not all(isinstance(side, int) for side in sides):
        return
    is_keras_1 = rank == 3 and "padding" not in kwargs and len(args) == 4
    is_keras_1 = is_keras_1 or not {*_KERAS_1_ONLY, *_KERNEL_SIDES[rank]}.isdisjoint(kwargs)
    caller = age.current()
    if not is_keras_1:
        if not _KERAS_2_ONLY.isdisjoint(kwargs):
            return
        if not caller.is_standalone_before("2.4", "The meaning of a convolution's third positional argument"):
            return
    call.note(
        "The numbers after the filters are the kernel's sides, not its size and stride.", because=caller.because()
    )
    for key in _KERNEL_SIDES[rank]:
        kwargs.pop(key, None)
    call.args, kwargs["kernel_size"] = args[:1], tuple(sides)


def sides_by_position(source: Source) -> Iterator[Tuple[int, str]]:
    """`Convolution2D(32, 3, 3)`, under the name that Keras 1 had for the layer."""
    for use in source.uses:
        if use.call and use.name.startswith("keras.") and use.name.endswith(".Convolution2D"):
            sides = [ast.dump(node) for node in use.call.args[1:] if not isinstance(node, (ast.Tuple, ast.List))]
            has_keras_2_keyword = any(each.arg in _KERAS_2_ONLY for each in use.call.keywords)
            if len(use.call.args) == 3 and len(sides) == 2 and sides[0] == sides[1] and not has_keras_2_keyword:
                yield use.call.lineno, "passes Convolution2D a kernel's rows and columns"


def pair_sides(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for traced in subject.traced if subject.runs("keras", ">=2.4") else ():
        call = traced.use.call
        if call is None or not subject.objects.constructs(call, "keras.layers.Conv2D"):
            continue
        era = subject.era("keras").without_guesses()
        passed = {each.arg for each in call.keywords}
        is_standalone = dialect.is_standalone(era.traits) and era.precedes("2.4")
        if passed & (_KERAS_2_ONLY | _LEFT_ALONE) or not (passed & set(_RENAMED) or is_standalone):
            continue
        with draft.attempt():
            old = [each for each in call.keywords if each.arg in _RENAMED]
            edits = [draft.edit(*draft.keyword_span(call, each), _RENAMED[str(each.arg)]) for each in old]
            if len(call.args) == 3 and all(isinstance(literal(side), int) for side in call.args[1:]):
                start, end = draft.span(call.args[1])[0], draft.span(call.args[2])[1]
                yield [*edits, draft.edit(start, start, "("), draft.edit(end, end, ")")]
            elif len(call.args) < 3 and not any(isinstance(each, ast.Starred) for each in call.args):
                yield edits


SHIMS = [
    *constructors("Conv1D", convolution, ("input_dim", "input_length", "atrous_rate")),
    *constructors("Conv2D", convolution, GEOMETRY + _KERNEL_SIDES[2]),
    *constructors("Conv2DTranspose", convolution, (*GEOMETRY, *_KERNEL_SIDES[2], "output_shape")),
    *constructors("Conv3D", convolution, GEOMETRY + _KERNEL_SIDES[3]),
    *constructors("SeparableConv2D", convolution, (*GEOMETRY, *_KERNEL_SIDES[2], "init", "kernel_initializer")),
    *constructors("SeparableConv1D DepthwiseConv1D DepthwiseConv2D", convolution, ("kernel_initializer",)),
    Clue("keras", before="2.3", find=sides_by_position, is_hint=True),
    Rewrite("keras", pair_sides),
]
