"""keras-tuner 1.4 works with the `keras` that is installed, and so refuses a model of tf-keras beside Keras 3."""

import ast
import sys
from functools import partial
from typing import TYPE_CHECKING, Any, Iterator

from compat_shims._libraries.keras_tuner.shared.views import View
from compat_shims.shim import Patch, Telltale
from compat_shims.toolkit import Call, Change, is_running, resolve

if TYPE_CHECKING:
    from compat_shims.checking import Subject

_ID = "keras_tuner.Tuner.keras_2_models"
# What Keras 2's fit() asks of each callback. The tuner's own act on batches, as their Keras 2 forms do.
_HOOK_QUESTIONS = ("_implements_train_batch_hooks", "_implements_test_batch_hooks", "_implements_predict_batch_hooks")


def _watch_models(change: Change) -> None:
    """The model decides and TF_USE_LEGACY_KERAS does not, since a program that sets it may still tune Keras 3's."""
    change.wrap("keras_tuner.Tuner._override_compile_args", partial(_model_built, change))


def _model_built(change: Change, call: Call) -> Any:
    keras_2: Any = sys.modules.get("tf_keras")
    if keras_2 is not None and call.args and isinstance(call.args[0], keras_2.Model):
        tuner = sys.modules[resolve("keras_tuner.Tuner").__module__]
        if not isinstance(call.args[0], tuner.keras.models.Model):
            change.note()
            _accept_both(change, tuner, keras_2)
    return call.proceed()


def _accept_both(change: Change, tuner: Any, keras_2: Any) -> None:
    keras_3, utilities = tuner.keras, tuner.tuner_utils

    def clear_session() -> None:
        keras_3.backend.clear_session()
        keras_2.backend.clear_session()

    def serialize(optimizer: Any) -> Any:
        keras = keras_3 if isinstance(optimizer, keras_3.optimizers.Optimizer) else keras_2
        return keras, keras.optimizers.serialize(optimizer)

    both = View(
        keras_3,
        models=View(keras_3.models, Model=(keras_3.Model, keras_2.Model)),
        callbacks=View(keras_3.callbacks, History=(keras_3.callbacks.History, keras_2.callbacks.History)),
        backend=View(keras_3.backend, clear_session=clear_session),
        # The tuner uses this pair only to copy an optimizer.
        optimizers=View(
            keras_3.optimizers, serialize=serialize, deserialize=lambda pair: pair[0].optimizers.deserialize(pair[1])
        ),
    )
    for module in (tuner, utilities):
        change.set(module, "keras", both)
    for callback in (utilities.TunerCallback, utilities.SaveBestEpoch):
        for question in _HOOK_QUESTIONS:
            change.set(callback, question, partial(bool, callback is utilities.TunerCallback and "train" in question))


def _tuners_beside_tf_keras(subject: "Subject") -> Iterator[ast.Call]:
    if is_running("keras", ">=3") and subject.program_mentions(["tf_keras", "TF_USE_LEGACY_KERAS"]):
        yield from subject.calls_of("keras_tuner.Tuner")


SHIMS = [
    Telltale(
        _ID,
        _tuners_beside_tf_keras,
        "If this tuner is given models of tf-keras: it takes only those of Keras 3.",
        ["keras_tuner"],
    ),
    Patch(
        _ID,
        _watch_models,
        versions=">=1.4",
        reason="Where Keras 3 is installed, the tuner takes only its models, and this one is tf-keras's.",
        fix="build the model with Keras 3",
        symptom="to return a valid Keras Model instance",
    ),
]
