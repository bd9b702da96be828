"""What Keras 2.3 changed, restored for earlier code on Keras 2.3 itself, the last that was not tf.keras."""

from typing import Any

from compat_shims.shim import Adapt, Alias, Order, Patch

_VERSIONS = ">=2.3,<2.4"
_LATER = "compat_shims._libraries.keras.on_keras_2."
_HERE = __name__ + "."
_K = "keras.backend."
_UTILITIES = "keras.engine.training_utils."
_OPTIMIZERS = ("SGD", "RMSprop", "Adagrad", "Adadelta", "Adam", "Adamax", "Nadam")
_TOP_K = "top_k_categorical_accuracy sparse_top_k_categorical_accuracy"


def _restored(id: str, use: str, wraps: str = "", **entry: Any) -> Adapt:
    entry = {"changed": "2.3", "for_old_code": True, **entry}
    return Adapt(id + ".on_keras_2_3", use, wraps=wraps or id, versions=_VERSIONS, **entry)


SHIMS = [
    _restored(
        "keras.layers.Layer",
        _LATER + "layers:record_age",
        reason="A layer keeps the meaning that it had in the Keras that its code was written for.",
        fix="port the code that builds the model",
    ),
    _restored(
        "keras.layers.Layer.add_weight",
        _LATER + "layers:add_weight",
        reason="It no longer takes the shape first, and hands an initializer the dtype.",
        fix="pass every argument by name, and give an initializer a dtype parameter",
        for_old_code=False,
    ),
    Patch(
        "keras.layers.Layer.attributes.on_keras_2_3",
        _HERE + "listed_weights:keep_lists_by_hand",
        per_file=True,
        written_before="2.3",
        versions=_VERSIONS,
        reason="A layer now takes on the weights of each layer and variable that is assigned to it.",
        fix="stop adding to trainable_weights by hand",
    ),
    *(
        _restored(
            "keras.optimizers." + name,
            "compat_shims._libraries.keras.optimizers.builtin.constructors:on_keras_2_3",
            reason="epsilon and decay are now taken only by name, and epsilon cannot be None.",
            fix="pass every argument by name",
            for_old_code=False,
        )
        for name in _OPTIMIZERS
    ),
    *(
        _restored(
            f"keras.optimizers.{name}.get_updates",
            _HERE + "optimizers:read_before_the_step",
            reason="An optimizer now counts from 2 where it counted from 1, in decay= and in Adam's correction.",
            fix="expect slightly other steps at the start of training",
        )
        for name in _OPTIMIZERS
    ),
    *(
        _restored(
            f"keras.optimizers.{name}.get_updates.moments",
            _HERE + "optimizers:keep_moments",
            f"keras.optimizers.{name}.get_updates",
            reason="On TensorFlow 2, an optimizer that trains a second model loses its variables for the first.",
            fix="give each model an optimizer of its own",
            symptom="Error while reading resource variable _AnonymousVar",
            for_old_code=False,
        )
        for name in _OPTIMIZERS
    ),
    *(
        Order(
            f"keras.optimizers.{name}.get_updates",
            *(f"keras.optimizers.{name}.get_updates{part}.on_keras_2_3" for part in (".moments", "")),
        )
        for name in _OPTIMIZERS
    ),
    _restored(
        "keras.Model.compile.losses",
        _HERE + "averages:total_loss",
        "keras.Model._prepare_total_loss",
        reason="Masked steps, and samples whose weight is zero, now count in the average of a loss.",
        fix="scale sample_weight to the average that you want",
    ),
    _restored(
        "keras.Model.fit.weights",
        _HERE + "averages:weigh_samples",
        _UTILITIES + "standardize_weights",
        reason="class_weight was ignored beside sample_weight, and now multiplies it.",
        fix="remove class_weight",
    ),
    _restored(
        "keras.Model.compile.hinge",
        _LATER + "losses:keep_labels",
        "keras.losses._maybe_convert_labels",
        reason="A hinge loss now reads the label 0 as -1.",
        fix="give it the labels -1 and 1",
    ),
    _restored(
        "keras.Model.compile.results",
        _HERE + "averages:metric_by_batch",
        _UTILITIES + "call_metric_function",
        reason="Keras 2.2 took one number from each batch, and averaged those by the size of the batch.",
        fix="expect the mean over all samples",
    ),
    _restored(
        "keras.Model.compile.weighted_names",
        _HERE + "averages:name_weighted",
        _UTILITIES + "get_metric_name",
        reason="Each of weighted_metrics= was logged with the prefix weighted_.",
        fix="read the key without the prefix",
    ),
    _restored(
        "keras.Model.compile.stateful_metrics",
        _HERE + "averages:layer_as_metric",
        _UTILITIES + "get_metric_function",
        reason="A stateful layer among the metrics was reset for each epoch, and its last value was the result.",
        fix="subclass keras.metrics.Metric",
    ),
    *(
        _restored(
            "keras.Model.evaluate",
            _HERE + "evaluation:" + use,
            "keras.engine." + name,
            reason="Keras 2.3 takes the loss from the last batch, where every other release gives the mean of all.",
            fix="install another release of Keras",
            for_old_code=False,
        )
        for name, use in [
            ("training_generator.evaluate_generator", "with_generator"),
            ("training_arrays.test_loop", "with_steps"),
        ]
    ),
    _restored(
        _K + "moving_average_update",
        _HERE + "functions:debiased_average",
        reason="A moving average now starts from its initial value, and so lags for the first hundreds of batches.",
        fix="retrain, with a lower momentum if training is short",
    ),
    _restored(
        _K + "normalize_batch_in_training",
        _HERE + "functions:unbiased_variance",
        reason="The variance of a batch of images was the unbiased one.",
        fix="retrain",
    ),
    _restored(
        _K + "batch_dot",
        _HERE + "functions:batch_dot",
        changed="2.2.5",
        reason="All leading axes were batch axes, and now only the first is.",
        fix="use tf.matmul",
    ),
    *(
        _restored(
            _K + kind + "_crossentropy",
            _LATER + "losses:from_probabilities",
            reason="A cross-entropy now skips the last softmax or sigmoid, and so is not clipped.",
            fix="expect a larger loss for predictions that are sure and wrong",
        )
        for kind in ("binary", "categorical", "sparse_categorical")
    ),
    *(
        _restored("keras.metrics." + name, _HERE + "functions:" + use, reason=reason, fix=fix)
        for names, use, reason, fix in [
            ("cosine cosine_proximity", "negated", "The metric was the negative cosine.", "expect the other sign"),
            (_TOP_K, "mean_of_batch", "It gave one value for the whole batch.", "take the mean of its result"),
        ]
        for name in names.split()
    ),
    _restored(
        _K + "get_value",
        _HERE + "functions:value_of_any_tensor",
        reason="On TensorFlow 2 it reads only variables.",
        fix="call K.eval",
        for_old_code=False,
    ),
    *(
        Alias("keras.layers." + name, "keras.layers.convolutional." + name, only_on=_VERSIONS)
        for name in ("Convolution2DTranspose", "SeparableConvolution1D", "SeparableConvolution2D")
    ),
    *(
        _restored(
            _K + name,
            _HERE + "functions:draw_at_each_call",
            reason="On TensorFlow 2, Keras 2.3 draws values of a fixed shape once, as the model is built.",
            fix="take the shape from a tensor, with K.shape()",
        )
        for name in ("random_normal", "random_uniform", "random_binomial", "truncated_normal")
    ),
    *(
        _restored(
            module + name,
            _HERE + "functions:session",
            reason="Keras 2.3 has no session on TensorFlow 2: this is tf.keras's, whose options still reach the GPU.",
            fix="remove the call, and set devices up with tf.config",
            fidelity="approximate",
            for_old_code=False,
        )
        for module in (_K, _K + "tensorflow_backend.")
        for name in ("get_session", "set_session")
    ),
]
