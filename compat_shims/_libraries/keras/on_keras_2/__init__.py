"""What Keras 2 itself changed, restored for earlier code on tf-keras and on Keras 2.4 to 2.15."""

from typing import Any, List, Tuple

from compat_shims.shim import Adapt, Patch

_VERSIONS = ">=2.4,<3"
_WITH_SRC = ">=2.13,<3"
_ENGINE = "keras.src.engine."
_LAZY_OPTIMIZERS = {"SGD": "gradient_descent", "Adadelta": "adadelta", "Adamax": "adamax", "Nadam": "nadam"}
_LOADING = "keras.models.load_model.saved.age"
_SAVED_AGE: Any = {
    "reason": "A saved model keeps the meanings that it had in the Keras that its code was written for.",
    "fix": "port the code that builds the model, and save it again",
}


def _restored(id: str, use: str, wraps: List[str], changed: str, **entry: Any) -> List[Adapt]:
    entry = {"changed": changed, "for_old_code": True, "or_after": _LOADING, **entry}
    use = use if use.startswith("compat_shims.") else f"{__name__}.{use}"
    return [
        Adapt(id + ".on_keras_2", use, wraps=place, versions=versions, **entry)
        for name in wraps
        for place, versions in _places(name, changed)
    ]


def _places(name: str, changed: str) -> List[Tuple[str, str]]:
    """Keras's code left TensorFlow in 2.5, which has both. It went under `src` in 2.13, the layout of tf-keras."""
    if changed == "3.0":
        return [(name, _WITH_SRC)]
    if name.startswith("keras.optimizer_v2."):
        # Only Keras 2.5 needs this path, as its `keras.optimizers` has none of the classes.
        return [(name, ">=2.5,<2.6")]
    if not name.startswith("keras.src."):
        return [(name, _VERSIONS), ("tensorflow." + name, ">=2.5,<2.6")]
    own = name.replace(".src.", ".")
    earliest = own.replace(".batch_normalization.", ".")
    places = [(name, _WITH_SRC), ("tensorflow.python." + earliest, ">=2.4,<2.6")]
    if earliest == own:
        return [*places, (own, ">=2.5,<2.13")]
    return [*places, (earliest, ">=2.5,<2.6"), (own, ">=2.6,<2.13")]


SHIMS = [
    *_restored(
        "keras.layers.Layer",
        "layers:record_age",
        ["keras.layers.Layer", _ENGINE + "base_layer_v1.Layer"],
        "2.10",
        reason="A layer keeps the meaning that it had in the Keras that its code was written for.",
        fix="port the code that builds the model",
    ),
    *_restored(
        "keras.layers.Layer.names",
        "layers:count_from_one",
        ["keras.src.backend.unique_object_name"],
        "2.4",
        reason="Standalone Keras named its first Dense layer dense_1.",
        fix="give the layers names",
    ),
    *_restored(
        "keras.layers.Layer.add_weight",
        "layers:add_weight",
        ["keras.layers.Layer.add_weight", _ENGINE + "base_layer_v1.Layer.add_weight"],
        "2.10",
        reason="Its arguments changed, and since 2.10 an initializer repeats its values.",
        fix="pass every argument by name, and make a new initializer for each weight",
    ),
    *_restored(
        "keras.layers.Layer.activity_regularizer",
        "layers:sum_activity_penalty",
        [_ENGINE + module + ".Layer._handle_activity_regularization" for module in ("base_layer", "base_layer_v1")],
        "2.4",
        reason="Standalone Keras 2 summed the penalty over the batch, and tf.keras takes the mean.",
        fix="multiply the regularizer's factor by the batch size",
    ),
    *_restored(
        "keras.layers.Bidirectional.masks",
        "layers:carry_outputs_over_masks",
        ["keras.layers.Bidirectional"],
        "2.4",
        reason="At a masked step, standalone Keras repeated the last output, and tf.keras gives zeros.",
        fix="read only the steps that are not masked",
    ),
    *_restored(
        "keras.layers.ReLU.masks",
        "layers:end_mask",
        ["keras.layers.ReLU"],
        "2.3",
        reason="In early tf.keras a mask ended at a ReLU layer, and it is now passed on.",
        fix="expect the later layers and the loss to leave out masked steps",
    ),
    *_restored(
        "keras.layers.LocallyConnected1D",
        "layers:keep_channels_last",
        ["keras.layers.LocallyConnected1D"],
        "2.4",
        reason="In standalone Keras this layer had its channels last, whatever the data format was.",
        fix='pass data_format="channels_last"',
    ),
    *_restored(
        "keras.layers.RNN.stacked_states",
        "layers:keep_states_flat",
        ["keras.layers.RNN.__call__"],
        "2.4",
        reason="Stacked cells took and returned their states as one flat list, and now as a list for each cell.",
        fix="pass and unpack the states cell by cell",
    ),
    *_restored(
        "keras.layers.UpSampling2D.call",
        "layers:upsample",
        ["keras.layers.UpSampling2D.call"],
        "2.3",
        reason="Before TensorFlow 2, bilinear upsampling lined up the first pixels and not their centres.",
        fix="use tf.compat.v1.image.resize_bilinear, or retrain",
        # Code of any age may load such a layer.
        for_old_code=False,
    ),
    *_restored(
        "keras.layers.UpSampling2D.get_config",
        "layers:name_old_interpolation",
        ["keras.layers.UpSampling2D.get_config"],
        "2.3",
        reason="Plain Keras cannot compute the old bilinear upsampling, so it is saved under a name of its own.",
        for_old_code=False,
        fix="use today's upsampling, and retrain",
    ),
    Adapt(
        "keras.layers.UpSampling2D.saved",
        f"{__name__}.layers:read_old_interpolation",
        wraps="keras.layers.UpSampling2D",
        versions=">=2.4",
        reason="A saved layer keeps the meaning that it had in the Keras that its code was written for.",
        fix="use today's upsampling, and retrain",
    ),
    *_restored(
        "keras.layers.BatchNormalization.call",
        "statistics:normalize",
        ["keras.src.layers.normalization.batch_normalization.BatchNormalizationBase.call"],
        "2.12",
        reason="Keras changed which statistics the layer uses and keeps in training.",
        fix="retrain, with a lower momentum if training is short",
    ),
    Patch(
        "keras.layers.Layer.trainable.on_keras_2",
        f"{__name__}.statistics:keep_flag_to_model",
        per_file=True,
        mentioning="trainable",
        written_before="2.4",
        versions=_VERSIONS,
        reason="In standalone Keras, setting a model's flag left those of its layers alone.",
        fix="set `trainable` on each of its layers",
    ),
    *_restored(
        "keras.Model.compile.losses",
        "training:old_loss",
        [_ENGINE + "compile_utils.LossesContainer._get_loss_object"],
        "2.4",
        reason="Keras 2.3 changed how a loss is averaged over weights and masks.",
        fix="scale sample_weight to the average that you want",
    ),
    *_restored(
        "keras.Model.compile.losses.masks",
        "training:remember_mask",
        [_ENGINE + "compile_utils.apply_mask", "keras.src.utils.losses_utils.apply_mask"],
        "2.3",
        reason="A weighted loss was divided both by the share of steps in its mask and by that of its weights.",
        fix="scale sample_weight to the average that you want",
    ),
    *_restored(
        "keras.Model.compile.hinge",
        "losses:keep_labels",
        ["keras.src.losses._maybe_convert_labels"],
        "2.3",
        reason="A hinge loss now reads the label 0 as -1.",
        fix="give it the labels -1 and 1",
    ),
    *_restored(
        "keras.Model.compile.loss_names",
        "losses:by_old_name",
        ["keras.src.losses.deserialize"],
        "2.4",
        reason="The cosine loss had two other names.",
        fix='write "cosine_similarity"',
        symptom="Unknown loss function: 'cosine",
        for_old_code=False,
    ),
    *(
        entry
        for kind in ("binary", "categorical", "sparse_categorical")
        for entry in _restored(
            f"keras.backend.{kind}_crossentropy",
            "losses:from_probabilities",
            [f"keras.backend.{kind}_crossentropy", f"keras.src.backend.{kind}_crossentropy"],
            "2.4",
            reason="A cross-entropy was computed from probabilities that were clipped at 1e-7.",
            fix="expect another loss for predictions that are sure and wrong",
        )
    ),
    *(
        Adapt(
            "keras.metrics.binary_accuracy.on_keras_2",
            f"{__name__}.losses:round_predictions",
            wraps=name,
            changed="2.3",
            versions=versions,
            reason="Binary accuracy rounded the predictions, and now compares them with 0.5.",
            fix="write the metric with tf.round",
            for_old_code=True,
            or_after=_LOADING,
        )
        for name, versions in [
            ("tensorflow.python.keras.metrics.binary_accuracy", ">=2.4,<2.6"),
            ("keras.metrics.binary_accuracy", ">=2.5,<2.9"),
            ("keras.utils.metrics_utils.binary_matches", ">=2.9,<2.13"),
            ("keras.src.utils.metrics_utils.binary_matches", _WITH_SRC),
        ]
    ),
    *_restored(
        "keras.Model.compile.integer_targets",
        "training:retry_with_floats",
        ["keras.src.losses.LossFunctionWrapper.call"],
        "2.4",
        reason="A loss got its targets as floats, and now gets them as they were given.",
        fix="cast y_true to the dtype of y_pred",
        # It acts only where the loss has failed, which is all the proof that it needs.
        for_old_code=False,
    ),
    *(
        entry
        for name, reason, fix in [
            ("function", "K.learning_phase() is no input any more.", "call a keras.Model with training="),
            ("gradients", "A model's tensors have no gradients outside a graph.", "use tf.GradientTape"),
        ]
        for entry in _restored(
            "keras.backend." + name,
            "graph_functions:" + name,
            ["keras.backend." + name],
            "2.4",
            reason=reason,
            fix=fix,
            for_old_code=False,
        )
    ),
    *_restored(
        "keras.Model.compile.output_names",
        "training:share_by_layer",
        ["keras.Model.compile"],
        "2.4",
        reason="Outputs that came from one layer or nested model shared its name, and with it their loss and metrics.",
        fix="give loss= and metrics= as lists",
    ),
    *_restored(
        "keras.Model.compile.results",
        "training:average_by_batch",
        [_ENGINE + "compile_utils.MetricsContainer.build"],
        "2.3",
        reason="Standalone Keras took one number from each batch, and averaged those by the size of the batch.",
        fix="expect the mean over all samples",
    ),
    *_restored(
        "keras.Model.compile.optimizer_state",
        "moments:keep_with_model",
        ["keras.Model.compile", "keras.Model.train_step"],
        "2.4",
        reason="An optimizer now keeps its moments through a second compile(), and shares them between models.",
        fix="give each compile() a new optimizer",
    ),
    *_restored(
        "keras.optimizers.embedding_gradients",
        "embedding_gradients:apply_to_all_rows",
        [
            f"keras.{module}.{name}._resource_apply_sparse"
            for name, file in _LAZY_OPTIMIZERS.items()
            for module in ("optimizers", "optimizers.legacy", "optimizer_v2." + file)
        ],
        "2.4",
        reason="Momentum moved every row of an embedding, and now moves only those in the batch.",
        fix="make the gradients dense with tf.convert_to_tensor in train_step()",
    ),
    *_restored(
        "keras.optimizers.Nadam.set_weights",
        "moments:restart_product",
        [f"keras.{module}.Nadam.set_weights" for module in ("optimizers", "optimizers.legacy", "optimizer_v2.nadam")],
        "2.3",
        reason="Nadam's product of momenta was not saved, and began again at 1.",
        fix="save the model again, and expect other steps just after it is loaded",
        # Code of any age may load such a file.
        for_old_code=False,
    ),
    *(
        entry
        for method in ("fit", "evaluate", "predict")
        for entry in _restored(
            "keras.Model." + method,
            "fitting:" + method,
            ["keras.Model." + method],
            "2.4",
            reason="TensorFlow 2.2 changed what callbacks are given, what a step holds, and where class_weight counts.",
            fix="pass batch_size= and sample_weight=, and give each callback the data that it needs",
        )
    ),
    *_restored(
        "keras.metrics.top_k_categorical_accuracy",
        "losses:mean_of_batch",
        [f"keras.metrics.{kind}top_k_categorical_accuracy" for kind in ("", "sparse_")],
        "2.3",
        reason="The function gave the batch's mean, and now gives a value for each sample.",
        fix="take the mean of its result",
    ),
    *_restored(
        "keras.metrics.SensitivityAtSpecificity",
        "compat_shims._libraries.keras.training.metrics.thresholds:nearest_threshold",
        [
            f"keras.metrics.{name}"
            for name in ("SensitivityAtSpecificity", "SpecificityAtSensitivity", "PrecisionAtRecall")
        ],
        "2.4",
        reason="These metrics took the threshold nearest their target, and now take the best one that reaches it.",
        fix="compute the value from TruePositives and its kin",
    ),
    *_restored(
        "keras.Model.save",
        "saving:as_hdf5",
        ["keras.Model.save", "keras.Model.save_weights", "keras.models.save_model"],
        "2.4",
        reason="Standalone Keras wrote HDF5 under every name.",
        fix="end the name in .h5",
    ),
    *(
        Adapt(
            "keras.Model.save.age",
            f"{__name__}.file_ages:write",
            wraps=module + ".saving_utils.model_metadata",
            changed="2.12",
            versions=versions,
            for_old_code=True,
            or_after=_LOADING,
            **_SAVED_AGE,
        )
        for module, versions in [
            ("tensorflow.python.keras.saving", ">=2.4,<2.6"),
            ("keras.saving", ">=2.5,<2.11"),
            ("keras.saving.legacy", ">=2.11,<2.13"),
            ("keras.src.saving.legacy", _WITH_SRC),
        ]
    ),
    *(
        Adapt(_LOADING, f"{__name__}.file_ages:load", wraps=name, versions=versions, **_SAVED_AGE)
        for name, versions in [
            ("keras.models.load_model", _VERSIONS),
            ("keras.saving.load_model", _VERSIONS),
            ("tensorflow.keras.models.load_model", ">=2.4,<2.6"),
        ]
    ),
    *_restored(
        "keras.models.load_model.losses",
        "file_ages:as_loaded",
        [_ENGINE + "compile_utils.LossesContainer.__call__", _ENGINE + "compile_utils.MetricsContainer.update_state"],
        "2.4",
        for_old_code=False,
        armed_by=_LOADING,
        **_SAVED_AGE,
    ),
    *_restored(
        "keras.Model.save.description",
        "saving:describe_for_keras_3",
        ["keras.src.saving.legacy.saving_utils.model_metadata"],
        "3.0",
        reason="Keras 3, which other scripts here get, refuses or misreads parts of Keras 2's HDF5 files.",
        fix="port the program, and save the model with Keras 3",
    ),
    *_restored(
        "keras.activations.hard_sigmoid.saved",
        "saving:read_hard_sigmoid",
        ["keras.src.activations.get"],
        "3.0",
        reason="hard_sigmoid was saved in the form in which Keras 3 computes Keras 2's function.",
        fix="port the program, and save the model with Keras 3",
        for_old_code=False,
    ),
]
