"""A Keras 2 model trains the weights that were trainable when it was compiled."""

import ast
from functools import partial
from typing import TYPE_CHECKING, Any, Iterator, List, MutableMapping, Tuple
from weakref import WeakKeyDictionary, ref

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.compiling import enter_compile
from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code, era_of
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.shim import Adapt, Clue, Hazard, Rewrite
from compat_shims.toolkit import SILENT, Call, Source, chain, doubt, last_name, remembered, warn

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Finding, Subject

_PINNING = "train_as_compiled"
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
    return _step_with_flipped(changed, model, *args)


def _step_with_flipped(changed: List[Any], model: Any, *args: Any) -> Any:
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


def train_as_compiled(model: Any) -> None:
    """Call it after `compile`. The model then trains the layers that are trainable now, whatever is frozen later."""
    layers = internals.all_layers(model)
    snapshot = [(ref(layer), layer.trainable) for layer in layers]
    # Several models may share an optimizer, which has to know all their weights before its first step.
    shared = vars(model.optimizer).setdefault("shared_layers", [])
    shared += [layer for layer in layers if layer.trainable]

    def train_step(*args: Any) -> Any:
        if not model.optimizer.built:
            weights = {id(each): each for layer in shared for each in internals.trainable_variables(layer)}
            model.optimizer.build(list(weights.values()))
        return _step_with_flipped(_changed(snapshot), model, *args)

    override(model, "train_step", train_step)


def _frozen_then_trained(source: Source) -> Iterator[Tuple[Any, ...]]:
    """A model that is frozen for good, and yet trained further down: Keras 2's way to write a GAN."""
    attributes = source.facts.attributes
    if "train_on_batch" not in attributes or len(attributes.get("compile", ())) < 2:
        return
    assignments: List[Any] = source.nodes(ast.Assign)
    switches = [node for node in assignments if getattr(node.targets[0], "attr", "") == "trainable"]
    if all(getattr(node.value, "value", None) is False for node in switches):
        for switch in switches:
            model = _frozen_model(source, switch)
            later = [use for use in attributes["train_on_batch"] if use.lineno > switch.lineno]
            recompiled = [use for use in attributes["compile"] if use.lineno > switch.lineno]
            if model in {last_name(use.value) for use in later} - {last_name(use.value) for use in recompiled}:
                yield switch.lineno, f"freezes {model} and still trains it"


def _frozen_model(source: Source, switch: Any) -> str:
    """It may be frozen itself, or in a loop over its layers."""
    loops: List[Any] = source.nodes(ast.For)
    for loop in loops:
        if switch in loop.body and getattr(loop.iter, "attr", "") == "layers":
            return last_name(loop.iter.value)
    return last_name(switch.targets[0].value)


def _frozen_yet_trained(subject: "Subject") -> Iterator["Finding"]:
    """In code of known age, each `compile` is reported instead."""
    if subject.era("keras").suspect and not subject.era("keras").is_old() and _PINNING not in subject.code.text:
        for line, what in _frozen_then_trained(subject.source("keras")):
            message, fix = f"This line {what}, and Keras 3 then trains nothing.", "set `trainable` before each step"
            yield subject.finding(line, SILENT, "trainable", message, fix=fix)


def _pin_each_model(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    from compat_shims.checking import spell_helper

    compiles = list(subject.method_calls("keras.Model", "compile"))
    if not compiles or _PINNING in draft.code or not _depends_on_the_moment(subject):
        return
    with draft.attempt():
        function, edits = spell_helper(subject, draft, f"{__name__}:{_PINNING}")
        for call, method in compiles:
            statement = subject.statement_of(call) or draft.give_up()
            edits.append(draft.line_after(statement, f"{function}({''.join(chain(method.value) or draft.give_up())})"))
        yield edits


def _may_be_switched_later(subject: "Subject") -> bool:
    """Flags that another file sets may change at any time."""
    is_seen = "trainable" in subject.facts.stored and subject.predates("keras", "3.0")
    return _PINNING not in subject.code.text and (not is_seen or _depends_on_the_moment(subject))


def _depends_on_the_moment(subject: "Subject") -> bool:
    """Whether a flag may change between a model's `compile` and its first step."""
    if not subject.predates("keras", "3.0"):
        return any(_frozen_yet_trained(subject))
    nodes = subject.nodes if "trainable" in subject.facts.stored else ()
    flags = [each for each in nodes if getattr(each, "attr", "") == "trainable" and isinstance(each.ctx, ast.Store)]  # type: ignore[attr-defined]
    attributes = subject.facts.attributes
    compiles = [each.lineno for each in attributes["compile"]]
    fits = [each.lineno for name in ("fit", "fit_generator") for each in attributes.get(name, ())]
    if flags and "train_on_batch" in attributes and len(compiles) > 1:
        return True
    for flag in flags:
        compiled = max((line for line in compiles if line < flag.lineno), default=0)  # type: ignore[attr-defined]
        if compiled and not any(compiled < line < flag.lineno for line in fits):  # type: ignore[attr-defined]
            return True
    return False


SHIMS = [
    Adapt(
        "keras.Model.compile.trainable",
        as_compiled,
        wraps="keras.Model.compile",
        changed="3.0",
        reason="Keras 2 trained the weights that were trainable at compile(). Keras 3 looks at the first step.",
        fix="set `trainable` to what each model needs just before that model's first training step",
        silent=True,
        mentioning=(".trainable =", ".trainable=", "'trainable'", '"trainable"'),
        concerns=lambda subject, call: subject.once(_may_be_switched_later),
    ),
    Clue("keras", before="3.0", find=_frozen_then_trained, is_hint=True),
    Hazard("keras", _frozen_yet_trained, ">=3"),
    Rewrite("keras", _pin_each_model, ">=3", at_imports=True),
]
