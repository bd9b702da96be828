"""Keras 3 ignores an Embedding's `input_length`, which told a Sequential model its input's shape."""

from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims import toolkit
from compat_shims._libraries.keras.layers import masks
from compat_shims._libraries.keras.layers.keras_1_keywords import constructors
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.layer_arguments import refuse, take
from compat_shims.shim import Clue, Rewrite
from compat_shims.toolkit import Call, literal

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject


def embedding(call: Call) -> Any:
    refuse(call, "dropout", "Add a SpatialDropout1D layer after it.")
    if not toolkit.is_running("keras", ">=3"):
        return call.proceed()
    refuse(call, "sparse", "Pass dense indices.")
    caller = age.current()
    length = take(call, "input_length") if caller.is_old else None
    call.proceed()
    state = vars(call.instance)
    if caller.is_old:
        state["input_length"] = length
        if "_old_input" not in state and internals.input_shape_arg.get(call.instance) is None:
            steps = tuple(length) if isinstance(length, (list, tuple)) else (length,)
            state.update(_old_input={"batch_shape": (None, *steps)}, _has_guessed_length=length is None)
    elif call.instance.mask_zero and caller.may_be_old():
        caller.precedes("3.0", masks.DOUBT)


def length_as_shape(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for call in subject.facts.calls if subject.runs("keras", ">=3") and subject.predates("keras", "3.0") else ():
        passed = {each.arg: each for each in call.keywords}
        length = passed.get("input_length")
        if length is None or {"input_shape", "batch_input_shape", "batch_size", None} & set(passed):
            continue
        if not isinstance(literal(length.value), (tuple, list)) and subject.objects.constructs(
            call, "keras.layers.Embedding"
        ):
            with draft.attempt():
                shape = draft.replacing(length.value, f"({draft.text(length.value)},)")
                yield [draft.edit(*draft.keyword_span(call, length), "input_shape"), shape]


SHIMS = [
    *constructors("Embedding", embedding, ("dropout", "input_length", "sparse")),
    Clue("keras", before="3.0", name="keras.layers.Embedding", keyword="input_length", is_hint=True),
    Rewrite("keras", length_as_shape),
]
