"""What the `loss` of `compile` computed: its names, its targets' shape, and what it was averaged over."""

import inspect
from functools import partial
from typing import Any, Optional

import keras
import numpy as np
from keras import ops

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.compiling import as_column, enter_compile
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone, predates, predates_standalone
from compat_shims._libraries.keras.shared.user_objects import is_users, override
from compat_shims._libraries.keras.training.losses import RENAMED
from compat_shims._libraries.keras.training.losses.masked_losses import counts_masked_steps
from compat_shims._libraries.keras.training.losses.nonzero_weights import spread_over_nonzero
from compat_shims.toolkit import Call, Change, Era

_ORDERED = "compat_shims_computes_loss_first"
_WEIGHTS_LAST = "Changing the weights only once the loss has been computed."


def old_losses(call: Call) -> Any:
    enter_compile(call)
    loss = call.kwargs.get("loss")
    if any(isinstance(each, str) and each in RENAMED for each in _flat(loss)):
        loss = call.kwargs["loss"] = _map(lambda each: _renamed(call, each), loss)
    writer = age.current() if age.is_loading() else None
    writer = writer if isinstance(writer, (age.FileAge, age.SavedAge)) else None
    era = writer.as_era() if writer else era_of(call)
    if not era.precedes("3.0"):
        return call.proceed()
    if writer:
        call.note("The loss of a loaded model keeps its meaning.", because=writer.because())
    model = call.instance
    if loss is not None:
        call.kwargs["loss"] = _map(lambda each: each if each is None else _OldLoss(each, call, era, writer), loss)
    result = call.proceed()
    if loss is not None:
        # A saved model must name the user's own losses.
        override(model, "loss", loss)
        getattr(internals.compile_config.get(model), "config", {})["loss"] = loss
    if keras.backend.backend() == "tensorflow" and _ORDERED not in vars(model):
        override(model, _ORDERED, True)
        around(model, "compute_loss", partial(_with_added_losses, call))
    return result


def _with_added_losses(call: Call, compute_loss: Any, *args: Any, **kwargs: Any) -> Any:
    model, total = call.instance, compute_loss(*args, **kwargs)
    if total is None or not any(map(internals.losses, internals.all_layers(model))):
        return total
    call.note(_WEIGHTS_LAST)
    return _before_its_gradient(total)


def doubt_data(change: Change, era: Era, model: Any, weights: Any, targets: Any) -> None:
    """Warn where the data makes a difference, and the code may be from either side of the change."""
    if not era.is_unsure_of("2.3") or not is_standalone(era):
        return
    if any(each is not None and not np.all(each) for each in _flat(weights)):
        predates(era, "2.3", "The average of a loss with zero sample weights")
    is_categorical = _is_categorical(getattr(model, "loss", None))
    # A policy gradient's targets are no distribution.
    if is_categorical and isinstance(targets, np.ndarray) and targets.ndim > 1:
        if not np.allclose(targets.sum(-1), 1, atol=1e-3):
            predates(era, "2.3", "The gradient of categorical_crossentropy for targets that do not sum to 1")


def _is_categorical(loss: Any) -> bool:
    return getattr(loss, "__name__", loss) == "categorical_crossentropy"


def _is_cross_entropy(loss: Any) -> bool:
    return str(getattr(loss, "__name__", loss)).endswith("_crossentropy")


def _flat(structure: Any) -> Any:
    return keras.tree.flatten(structure)


def _map(function: Any, structure: Any) -> Any:
    return keras.tree.map_structure(function, structure)


def _renamed(call: Call, loss: Any) -> Any:
    if not isinstance(loss, str) or loss not in RENAMED:
        return loss
    call.note(f"Using {RENAMED[loss]!r} for the loss {loss!r}.")
    return RENAMED[loss]


def _plain_hinge(power: int, y_true: Any, y_pred: Any) -> Any:
    return ops.mean(ops.maximum(1 - ops.cast(y_true, y_pred.dtype) * y_pred, 0) ** power, axis=-1)


def _before_its_gradient(loss: Any) -> Any:
    """The gradient of a linear loss, such as Wasserstein's, does not need the prediction.

    TensorFlow's optimized graph then sometimes changes a weight first, and predicts with the new value.
    """
    import tensorflow as tf

    with tf.control_dependencies([loss]):
        return loss * tf.ones((), loss.dtype)


class _OldLoss(keras.losses.Loss):
    """Prepares the arguments of one output's loss. This runs only while the step is traced.

    `writer` is the age of the file that the loss comes from, if that decides its meaning.
    """

    def __init__(self, identifier: Any, call: Call, era: Era, writer: Optional[age.CodeAge]) -> None:
        from keras.src.losses import LossFunctionWrapper

        self._writer, self._because = writer, (writer or era).because()
        loss = keras.losses.get(identifier)
        if loss is inspect.unwrap(keras.losses.cosine_similarity):
            # A name leads past the shim that gives the cosine its old sign.
            loss = keras.losses.cosine_similarity
        self._is_custom = is_users(loss)
        if loss in (keras.losses.hinge, keras.losses.squared_hinge):
            if predates_standalone(era, "2.3", "How a hinge loss reads the label 0"):
                call.note("The hinge loss takes its labels as they are, and not 0 as -1.", because=self._because)
                loss = partial(_plain_hinge, 1 if loss is keras.losses.hinge else 2)
        self._loss = loss if isinstance(loss, keras.losses.Loss) else LossFunctionWrapper(loss, name="loss")
        super().__init__(name=self._loss.name, reduction=self._loss.reduction)
        self._note, self._era = call.note, era
        self._skips_zeros = era.precedes("2.3") and is_standalone(era)
        # From the logits nothing is clipped, and the gradient is right only for targets that sum to 1.
        self._hides_logits = self._skips_zeros and (self._is_custom or _is_cross_entropy(identifier))

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        if self._writer is None:
            return self._compute(y_true, y_pred, sample_weight)
        with age.assumed(self._writer):
            return self._compute(y_true, y_pred, sample_weight)

    def _compute(self, y_true: Any, y_pred: Any, sample_weight: Any) -> Any:
        because = self._because
        if self._is_custom and as_column(y_true, y_pred) is not y_true and y_pred.shape[-1] != 1:
            self._note("Giving the loss its one-dimensional targets as a column.", because=because)
            y_true = as_column(y_true, y_pred)
        if sample_weight is not None and self._skips_zeros and not hasattr(self._loss, "skips_zero_weights"):
            self._note("Averaging the loss over the samples whose weight is not zero.", because=because)
            sample_weight = spread_over_nonzero(sample_weight, self.dtype)
        mask = internals.keras_mask.get(y_pred)
        if self._hides_logits and internals.keras_logits.get(y_pred) is not None:
            self._note("Computing the loss from the probabilities, and not from their logits.", because=because)
            y_pred = y_pred * 1
            internals.keras_mask.set(y_pred, mask)
        loss = self._loss(y_true, y_pred, sample_weight)
        if mask is not None and self.reduction == "sum_over_batch_size" and counts_masked_steps(self._era):
            self._note("Counting masked steps in the average of the loss.", because=because)
            loss = loss * ops.mean(ops.cast(mask, loss.dtype))
        if self._is_custom and keras.backend.backend() == "tensorflow":
            self._note(_WEIGHTS_LAST, because=because)
            loss = _before_its_gradient(loss)
        return loss
