"""The built-in callbacks, with their old arguments and behaviour."""

from typing import Any

from compat_shims._libraries.keras.shared import internals
from compat_shims.shim import Adapt, Clue, Fallback, Patch
from compat_shims.toolkit import Change, resolve

_IN = "keras.callbacks."


def _settable_model(change: Change) -> None:
    callback = resolve("keras.callbacks.Callback")

    def set_model(self: Any, model: Any) -> None:
        change.note()
        internals.callback_model.set(self, model)

    if callback.model.fset is None:
        change.set(callback, "model", callback.model.setter(set_model))


SHIMS = [
    Adapt(
        _IN + "ModelCheckpoint",
        f"{__name__}.checkpoints:model_checkpoint",
        changed="3.0",
        reason="Keras 3 has no period=, and insists on its own file name endings.",
        fix="give save_freq= in batches, and end the name in .keras, or in .weights.h5 for weights alone",
        keywords=("period", "options", "load_weights_on_restart"),
        symptom="the filepath provided must end in",
    ),
    Adapt(
        _IN + "ModelCheckpoint._save_model",
        f"{__name__}.checkpoints:every_period",
        changed="3.0",
        reason="Keras 3 has no period=.",
        fix="give save_freq= in batches",
        armed_by=_IN + "ModelCheckpoint",
    ),
    *(
        Adapt(
            f"{_IN}{name}._set_monitor_op",
            f"{__name__}.monitoring:guess_direction",
            changed="3.0",
            reason="Keras 3 does not guess from a metric's name whether it should rise or fall.",
            fix="pass mode='min' or mode='max'",
            symptom="Keras isn't able to automatically determine whether that metric should be maximized",
        )
        for name in ("ModelCheckpoint", "EarlyStopping", "ReduceLROnPlateau")
    ),
    Adapt(
        _IN + "EarlyStopping.mode",
        f"{__name__}.monitoring:guess_direction_on_keras_2",
        wraps=_IN + "EarlyStopping",
        changed="2.7",
        versions=">=2.7,<3",
        reason="A metric was to rise if its name had acc anywhere in it, and now if it ends in acc, accuracy or auc.",
        fix="pass mode='min' or mode='max'",
        for_old_code=True,
    ),
    Adapt(
        _IN + "EarlyStopping.on_train_end",
        f"{__name__}.monitoring:restore_only_if_stopped",
        changed="3.0",
        versions=">=2.16",
        reason="Keras 2 restored the best weights only when it stopped early. Keras 3 and tf-keras always do.",
        fix="keep the weights that you want with a ModelCheckpoint",
        silent=True,
        for_old_code=True,
    ),
    Adapt(
        _IN + "EarlyStopping.on_epoch_end",
        f"{__name__}.monitoring:count_patience",
        changed="2.5",
        reason="An epoch counted as an improvement only if it beat the baseline, and the first could be the last.",
        fix="choose patience= anew",
        for_old_code=True,
    ),
    Adapt(
        _IN + "CallbackList",
        f"{__name__}.hooks:logs_by_position",
        changed="3.0",
        versions=">=2.3",
        reason="Keras passes logs= to a batch hook by name.",
        fix="name the hook's last parameter logs",
        symptom="got an unexpected keyword argument 'logs'",
    ),
    Adapt(_IN + "ReduceLROnPlateau", renamed={"epsilon": "min_delta"}, changed="3.0", silent=True),
    Adapt(
        _IN + "LearningRateScheduler.on_epoch_begin",
        f"{__name__}.monitoring:schedule_may_return_tensor",
        changed="3.0",
        reason="Keras 3 rejects a tensor from the schedule.",
        fix="return float(rate)",
        symptom="The output of the `schedule` function should be a float",
    ),
    Adapt(
        _IN + "TensorBoard",
        f"{__name__}.reporting:tensorboard",
        changed="3.0",
        reason="TensorBoard's arguments from Keras 2.2 are gone.",
        fix="remove batch_size=, write_grads=, embeddings_layer_names= and embeddings_data=",
        keywords=("embeddings_layer_names", "embeddings_data"),
        dropped=("batch_size", "write_grads"),
    ),
    Fallback(
        _IN + "TensorBoard.writer",
        f"{__name__}.reporting:writer",
        removed="2.4",
        fix="use tf.summary",
        dates_code=False,
    ),
    Adapt(
        _IN + "LambdaCallback",
        f"{__name__}.reporting:lambda_callback",
        changed="3.0",
        reason="Keras 3 takes the hooks in another order.",
        fix="pass the hooks by keyword",
        for_old_code=True,
    ),
    Adapt(
        _IN + "ProgbarLogger",
        f"{__name__}.reporting:progbar_logger",
        changed="3.0",
        fidelity="approximate",
        reason="The progress bar takes no arguments, so it may look different.",
        fix="remove the arguments",
        keywords=("count_mode", "stateful_metrics"),
    ),
    Fallback(
        _IN + "BaseLogger",
        f"{__name__}.reporting:BaseLogger",
        removed="3.0",
        fix="derive from keras.callbacks.Callback",
    ),
    Patch(
        _IN + "Callback.model",
        _settable_model,
        versions=">=3",
        reason="A callback's model can no longer be assigned.",
        fix="call set_model(), or keep your own model under another name",
        symptom="property 'model' of",
    ),
    Clue("keras", before="3.0", name=_IN + "ModelCheckpoint", keyword="period"),
    *(Clue("keras", before="3.0", name=_IN + "TensorBoard", keyword=old) for old in ("batch_size", "write_grads")),
]
