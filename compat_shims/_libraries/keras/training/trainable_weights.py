"""A Keras 2 model trains the weights that were trainable when it was compiled."""

import ast
from functools import partial
from typing import TYPE_CHECKING, Any, Iterator, List, MutableMapping, Tuple
from weakref import WeakKeyDictionary, ref

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.compiling import enter_compile
from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code, era_of
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.shim import Adapt, Clue, Hazard
from compat_shims.toolkit import SILENT, Call, Source, doubt, remembered, warn

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

# Each layer, weakly held, and whether it was trainable.
_Snapshot = List[Tuple[Any, bool]]


class _WhenCompiled:
    def __init__(self) -> None:
        self.snapshots: MutableMapping[Any, _Snapshot] = WeakKeyDictionary()


def as_compiled(call: Call) -> Any:
    enter_compile(call)
    result = call.proceed()
    model, snapshots = call.instance, remembered(_WhenCompiled).snapshots
    layers = internals.all_layers(model)
    snapshots[model] = [(ref(layer), layer.trainable) for layer in layers]
    if is_pinned(model):
        del vars(model)["train_step"]
    era = era_of(call)
    if compiled_by_old_code(model):
        _pin(call, model, snapshots[model])
    # Compiling around a model that was compiled and then frozen is how Keras 2 code writes a GAN.
    frozen = [each for each in layers if each in snapshots and _changed(snapshots[each]) and not each.trainable_weights]
    if frozen and not era.is_modern():
        for each in [model, *frozen]:
            _pin(call, each, snapshots[each])
    return result


def is_pinned(model: Any) -> bool:
    """Whether old code compiled the model, or it is part of a GAN that only Keras 2 would train."""
    return getattr(vars(model).get("train_step"), "func", None) is _train_step


def _pin(call: Call, model: Any, snapshot: _Snapshot) -> None:
    import keras

    if keras.backend.backend() == "jax":
        warn("trainable", "On JAX, a model trains what is trainable at its first step, not what was at compile().")
    elif "train_step" not in vars(model):
        override(model, "train_step", partial(_train_step, call, model, snapshot))


def _changed(snapshot: _Snapshot) -> List[Any]:
    layers = ((layer(), trainable) for layer, trainable in snapshot)
    return [layer for layer, trainable in layers if layer is not None and layer.trainable != trainable]


def _train_step(call: Call, model: Any, snapshot: _Snapshot, *args: Any) -> Any:
    """This runs while the step is traced, so training itself costs nothing more."""
    changed = _changed(snapshot)
    # Code of no known age is helped only where Keras 3 would train nothing at all.
    if changed and not compiled_by_old_code(model) and model.trainable_weights:
        doubt(era_of(call), "Which weights train after `trainable` is changed", "3.0")
        changed = []
    if changed:
        call.note("Training the weights that were trainable when the model was compiled.")
    _flip(changed)
    try:
        return type(model).train_step(model, *args)
    finally:
        _flip(changed)


def _flip(layers: List[Any]) -> None:
    # The public setter would pass the value on to every layer inside.
    for layer in layers:
        internals.trainable.set(layer, not layer.trainable)
        for variable in internals.trainable_variables(layer):
            variable.trainable = layer.trainable


def _frozen_then_trained(source: Source) -> Iterator[Tuple[Any, ...]]:
    """A model that is frozen for good, and yet trained further down: Keras 2's way to write a GAN."""
    attributes = source.facts.attributes
    if "train_on_batch" not in attributes or len(attributes.get("compile", ())) < 2:
        return
    assignments: List[Any] = source.nodes(ast.Assign)
    switches = [node for node in assignments if getattr(node.targets[0], "attr", "") == "trainable"]
    if all(getattr(node.value, "value", None) is False for node in switches):
        for switch in switches:
            model = _last_name(switch.targets[0].value)
            later = [use for use in attributes["train_on_batch"] if use.lineno > switch.lineno]
            recompiled = [use for use in attributes["compile"] if use.lineno > switch.lineno]
            if model in {_last_name(use.value) for use in later} - {_last_name(use.value) for use in recompiled}:
                yield switch.lineno, f"freezes {model} and still trains it"


def _last_name(node: Any) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _frozen_yet_trained(subject: "Subject") -> Iterator["Finding"]:
    """In code of known age, each `compile` is reported instead."""
    if subject.era("keras").suspect and not subject.era("keras").is_old():
        for line, what in _frozen_then_trained(subject.source("keras")):
            message, fix = f"This line {what}, and Keras 3 then trains nothing.", "set `trainable` before each step"
            yield subject.finding(line, SILENT, "trainable", message, fix=fix)


SHIMS = [
    Adapt(
        "keras.Model.compile.trainable",
        as_compiled,
        wraps="keras.Model.compile",
        changed="3.0",
        reason="Keras 2 trained the weights that were trainable at compile(). Keras 3 looks at the first step.",
        fix="set `trainable` to what each model needs just before that model's first training step",
        silent=True,
        mentioning=("trainable",),
    ),
    Clue("keras", before="3.0", find=_frozen_then_trained, is_hint=True),
    Hazard("keras", _frozen_yet_trained, ">=3"),
]
