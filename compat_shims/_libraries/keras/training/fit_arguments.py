"""`fit`, `evaluate`, `predict` and the `*_on_batch` methods."""

from compat_shims._libraries.keras.training._common import HERE
from compat_shims.shim import Adapt, Clue

_WORKERS = ("workers", "use_multiprocessing", "max_queue_size")
_ADAPTERS = "keras.src.trainers.data_adapters."

SHIMS = [
    *(
        Adapt(
            "keras.Model." + method,
            HERE + "fitting:" + method,
            changed="3.0",
            reason="Keras 3 takes data in fewer forms, draws batches in another order, and has no worker arguments.",
            fix="pass arrays and whole step counts, or a keras.utils.PyDataset that is given the worker arguments",
            keywords=_WORKERS,
            symptom="got an unexpected keyword argument 'workers'",
        )
        for method in ("fit", "evaluate", "predict")
    ),
    Adapt("keras.Model.fit", renamed={"nb_epoch": "epochs"}, changed="2.3", versions=">=2.4"),
    *(
        Adapt(
            "keras.Model." + method,
            HERE + "fitting:" + method,
            changed="3.0",
            reason="Keras 3 has no reset_metrics=, converts no lists or objects, and at first gave running means.",
            fix="remove reset_metrics= and keep any running mean yourself",
            keywords=("reset_metrics",),
            for_old_code=True,
        )
        for method in ("train_on_batch", "test_on_batch")
    ),
    Adapt(
        "keras.Model.predict_on_batch",
        HERE + "fitting:predict_on_batch",
        changed="3.0",
        reason="Keras 3 does not convert a batch of Python lists or objects.",
        fix="pass an array of floats",
        symptom="Failed to convert a NumPy array to a Tensor (Unsupported object type",
        for_old_code=True,
    ),
    Adapt(
        _ADAPTERS + "generator_data_adapter.GeneratorDataAdapter",
        HERE + "batches:accept_any_batch",
        changed="3.0",
        reason="Keras 3 wants every batch to be a tuple.",
        fix="yield (inputs,) or (inputs, targets)",
        symptom="the generator must return a tuple",
    ),
    *(
        Adapt(
            f"{_ADAPTERS}{adapter}.get_tf_dataset",
            HERE + "batches:accept_lists",
            changed="3.0",
            reason="Keras 3 rejects a batch that holds a list of arrays.",
            fix="give several inputs or targets as a tuple",
            symptom="`output_signature` must contain objects that are subclass of `tf.TypeSpec`",
        )
        for adapter in ("generator_data_adapter.GeneratorDataAdapter", "py_dataset_adapter.PyDatasetAdapter")
    ),
    Adapt(
        "keras.src.engine.data_adapter._make_class_weight_map_fn",
        HERE + "weights_on_keras_2:join_with_sample_weights",
        versions=">=2.13,<3",
        reason="These releases cannot join class_weight and sample_weight when the batches may differ in size.",
        fix="pass one sample_weight array that holds both",
        symptom="Cannot convert a partially known TensorShape (None,) to a Tensor",
    ),
    *(Clue("keras", before="2.3", attribute=method, keyword="nb_epoch") for method in ("fit", "fit_generator")),
    Clue("keras", before="2.3", attribute="fit_generator", keyword="samples_per_epoch"),
    *(Clue("keras", before="3.0", attribute="fit", keyword=keyword) for keyword in _WORKERS),
    Clue("keras", before="3.0", attribute="train_on_batch", keyword="reset_metrics"),
    Clue("keras", before="3.0", attribute="test_on_batch", keyword="reset_metrics"),
]
