"""For `check`: finding the layers that are written as before, and compute something else in Keras 3."""

import ast
from typing import TYPE_CHECKING, Callable, Iterator

from compat_shims._libraries.keras import dialect
from compat_shims.toolkit import SILENT, literal

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject


def passes(value: object) -> Callable[[ast.Call], bool]:
    """Whether any argument of a call is this literal."""
    return lambda call: value in map(literal, [*call.args, *(each.value for each in call.keywords)])


def changed_layers(
    subject: "Subject",
    shim_id: str,
    kind: str,
    is_affected: Callable[[ast.Call], bool] = lambda call: True,
    *,
    standalone: str,
    tf_keras: str = "",
    reason: str = "",
    fix: str = "",
) -> Iterator["Finding"]:
    """Each affected call that makes a `kind` of layer, in code that may predate the change.

    `standalone` is the release that made the change in standalone Keras, and `tf_keras` the one in tf.keras, if that
    ever had the old meaning. `reason` and `fix` are by default the entry's.
    """
    era = subject.era("keras")
    if not era.may_be_old():
        return
    is_standalone = dialect.is_standalone(era.traits)
    release = standalone if is_standalone else tf_keras
    # What tf.keras changed "in 2.3" came with TensorFlow 2.
    if not release or (not is_standalone and release == "2.3" and subject.era("tensorflow").follows("2.0")):
        return
    if not era.precedes(release) and not era.is_unsure_of(release):
        return
    because = era.because() if era.precedes(release) else f"{era.misgiving()} It may be from either side of {release}."
    for layer in subject.traced:
        call = layer.use.call
        if call and subject.objects.is_subclass(layer.value, "keras.layers." + kind) and is_affected(call):
            shim, name = subject.entry(shim_id), layer.use.name.rpartition(".")[2]
            yield subject.finding(call, SILENT, name, f"{name}: {reason or shim.reason} {because}", shim, fix)
