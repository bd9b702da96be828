"""tensorflow-estimator 2.15 on a later TensorFlow, which has Keras 3 and lacks some internals."""

from compat_shims.shim import Adapt, Patch

_PACKAGE = "tensorflow_estimator.python.estimator."
_USE_KERAS = """
    canned.dnn canned.linear canned.optimizers canned.rnn canned.timeseries.ar_model early_stopping head.base_head
    head.binary_class_head head.multi_class_head head.multi_head head.multi_label_head head.regression_head keras_lib
    model_fn
"""
_USE_TPU_INTERNALS = "tpu._tpu_estimator_embedding tpu.tpu_estimator"
_FIX = 'port the model to Keras, or pip install "tensorflow<2.16"'

SHIMS = [
    *(
        Patch(
            "tensorflow_estimator.keras",
            f"{__name__}.private_imports:give_keras_2",
            before=_PACKAGE + module,
            reason="Estimator is built on Keras 2, and tf.keras is now Keras 3.",
            fix=_FIX,
        )
        for module in _USE_KERAS.split()
    ),
    *(
        Patch(
            "tensorflow_estimator.tpu_internals",
            f"{__name__}.private_imports:defer_tpu_internals",
            before=_PACKAGE + module,
            reason="TPUEstimator imports TPU embeddings and worker supervision, which TensorFlow no longer has. It "
            "runs on a CPU or GPU without them.",
            fix=_FIX,
        )
        for module in _USE_TPU_INTERNALS.split()
    ),
    Adapt(
        _PACKAGE + "estimator.Estimator._call_model_fn",
        f"{__name__}.keras_3_layers:call_model_fn",
        versions=">=2.16",
        library="tensorflow",
        reason="Estimator builds its model anew in each graph. Keras 3 would number the layers differently each time, "
        "so that checkpoints do not restore, and would draw the same dropout mask at every step.",
        fix="name every layer, and use tf.compat.v1.layers.dropout",
        symptom="not found in checkpoint",
        silent=True,
    ),
    Adapt(
        _PACKAGE + "model_fn._validate_eval_metric_ops",
        f"{__name__}.keras_3_metrics:validate_metrics",
        versions=">=2.16",
        library="tensorflow",
        reason="Estimator evaluates Keras 2's metrics, and tf.keras now makes Keras 3's.",
        fix="use tf.compat.v1.metrics",
        symptom="Values of eval_metric_ops must be (metric_value, update_op) tuples",
    ),
    *(
        Adapt(
            _PACKAGE + function,
            f"{__name__}.keras_3_optimizers:{use}",
            versions=">=2.16",
            library="tensorflow",
            reason="Estimator takes Keras 2's optimizers, and tf.keras now makes Keras 3's.",
            fix="pass the optimizer's name, or one from tf_keras.optimizers.legacy",
            symptom="is not a tf.keras.optimizers.Optimizer instance",
        )
        for function, use in [
            ("canned.optimizers.get_optimizer_instance_v2", "for_canned_estimator"),
            ("head.base_head.create_estimator_spec_train_op", "for_head"),
        ]
    ),
]
