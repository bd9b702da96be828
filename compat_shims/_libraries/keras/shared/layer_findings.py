"""For `check`: finding the layers that are written as before, and compute something else in Keras 3."""

import ast
from typing import TYPE_CHECKING, Callable, Iterator

from compat_shims._libraries.keras import dialect
from compat_shims.toolkit import SILENT, is_spelled_out, literal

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
    release = _release(subject, standalone, tf_keras)
    if not release or (not era.precedes(release) and not era.is_unsure_of(release)):
        return
    because = era.because() if era.precedes(release) else f"{era.misgiving()} It may be from either side of {release}."
    for layer in subject.traced:
        call = layer.use.call
        if call and subject.objects.is_subclass(layer.value, "keras.layers." + kind) and is_affected(call):
            shim, name = subject.entry(shim_id), layer.use.name.rpartition(".")[2]
            yield subject.finding(call, SILENT, name, f"{name}: {reason or shim.reason} {because}", shim, fix)


def surely_changed_layers(subject: "Subject", kind: str, *, standalone: str, tf_keras: str = "") -> Iterator[ast.Call]:
    """The same calls, where the code is known to predate the change, and all their arguments can be seen."""
    release = _release(subject, standalone, tf_keras)
    for layer in subject.meant() if release and subject.predates("keras", release) else ():
        call = layer.use.call
        if call and subject.objects.is_subclass(layer.value, "keras.layers." + kind) and is_spelled_out(call):
            yield call


def _release(subject: "Subject", standalone: str, tf_keras: str) -> str:
    if dialect.is_standalone(subject.era("keras").traits):
        return standalone
    # What tf.keras changed "in 2.3" came with TensorFlow 2.
    return "" if tf_keras == "2.3" and subject.era("tensorflow").follows("2.0") else tf_keras
