"""`fit`, `evaluate` and `predict`, with their `*_on_batch` and `*_generator` forms.

Start at `fit_methods.fit`, which takes one call through the other modules in turn.
"""

from typing import Any, Iterator, Tuple

from compat_shims.shim import Adapt, Clue, Fallback, Hazard, Order, Rewrite
from compat_shims.toolkit import Call, Source, argument, require

_WORKERS = ("workers", "use_multiprocessing", "max_queue_size")
_METHODS = ("fit", "evaluate", "predict")
_ADAPTERS = "keras.src.trainers.data_adapters."
_KERAS_1 = ("nb_epoch", "samples_per_epoch", "nb_val_samples", "val_samples", "nb_worker", "pickle_safe", "max_q_size")


def _callback_validation_data(source: Source) -> Iterator[Tuple[Any, ...]]:
    for node in source.facts.attributes.get("validation_data", ()):
        if any(".callbacks." in path for path in source.own_paths(node.value)) and source.rank_of(node, False):
            yield node.lineno, "reads a callback's self.validation_data"


def _ten_epochs(call: Call) -> Any:
    # Keras 1's fit always took targets. Without them this is fit_generator, which had no default.
    has_targets = len(call.args) > 1 or call.kwargs.get("y") is not None
    if has_targets and len(call.args) < 4 and "epochs" not in call.kwargs and call.era().precedes("2.0"):
        call.note(because=call.era().because())
        call.kwargs["epochs"] = 10
    return call.proceed()


def _shuffle_anew(call: Call) -> Any:
    era = call.era()
    if not era.is_old():
        return call.proceed()
    call.note(because=era.because())
    return require("tensorflow").random.shuffle(argument(call, 0, "tensors"))


SHIMS = [
    Adapt(
        "keras.Model.fit.shuffling",
        _shuffle_anew,
        wraps=_ADAPTERS + "array_data_adapter.ArrayDataAdapter._tf_shuffle",
        changed="3.0",
        reason="Arrays were shuffled anew for each epoch. This Keras takes one order for all, whatever the seed.",
        fix="pass a tf.data.Dataset that is shuffled",
        for_old_code=True,
    ),
    Adapt(
        "keras.Model.fit.nb_epoch",
        wraps="keras.Model.fit",
        renamed={"nb_epoch": "epochs"},
        changed="2.3",
        versions=">=2.4",
    ),
    Adapt(
        "keras.Model.fit.default_epochs",
        _ten_epochs,
        wraps="keras.Model.fit",
        changed="2.0",
        versions=">=2.4",
        reason="Keras 1 trained for ten epochs unless told otherwise.",
        fix="pass epochs=10",
        for_old_code=True,
    ),
    *(
        Adapt(
            "keras.Model." + ("fit.data" if method == "fit" else method),
            f"{__name__}.fit_methods:{method}",
            wraps="keras.Model." + method,
            changed="3.0",
            reason="Keras 3 takes data in fewer forms, draws batches in another order, and has no worker arguments.",
            fix="pass arrays and whole step counts, or a keras.utils.PyDataset that is given the worker arguments",
            keywords=_WORKERS,
            symptom="got an unexpected keyword argument 'workers'",
        )
        for method in _METHODS
    ),
    # How many batches to draw from a generator depends on epochs=, so that has to have its name by then.
    Order(
        "keras.Model.fit",
        "keras.seeds.shuffles",
        "keras.Model.fit.nb_epoch",
        "keras.Model.fit.default_epochs",
        "keras.Model.fit.data",
        "keras.Model.fit.on_keras_2",
    ),
    *(
        Adapt(
            "keras.Model." + method,
            f"{__name__}.fit_methods:{method}",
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
        f"{__name__}.fit_methods:predict_on_batch",
        changed="3.0",
        reason="Keras 3 does not convert a batch of Python lists or objects.",
        fix="pass an array of floats",
        symptom="Failed to convert a NumPy array to a Tensor (Unsupported object type",
        for_old_code=True,
    ),
    *(
        Fallback(
            f"keras.Model.{method}_generator",
            f"{__name__}.generator_methods:{method}_generator",
            removed="3.0",
            fix=f"call {method}()",
        )
        for method in _METHODS
    ),
    *(
        Adapt(
            f"keras.Model.{method}_generator",
            f"{__name__}.generator_methods:keras_1_keywords",
            changed="2.4",
            versions=">=2.4,<3",
            reason="Keras 1's keywords are no longer translated.",
            fix=f"call {method}() with epochs= and step counts",
            keywords=_KERAS_1,
        )
        for method in _METHODS
    ),
    Adapt(
        _ADAPTERS + "generator_data_adapter.GeneratorDataAdapter",
        f"{__name__}.batches:accept_any_batch",
        changed="3.0",
        reason="Keras 3 wants every batch to be a tuple.",
        fix="yield (inputs,) or (inputs, targets)",
        symptom="the generator must return a tuple",
    ),
    *(
        Adapt(
            f"{_ADAPTERS}{adapter}.get_tf_dataset",
            f"{__name__}.batches:accept_lists",
            changed="3.0",
            reason="Keras 3 rejects a batch that holds a list of arrays.",
            fix="give several inputs or targets as a tuple",
            symptom="`output_signature` must contain objects that are subclass of `tf.TypeSpec`",
        )
        for adapter in ("generator_data_adapter.GeneratorDataAdapter", "py_dataset_adapter.PyDatasetAdapter")
    ),
    Adapt(
        "keras.src.engine.data_adapter._make_class_weight_map_fn",
        f"{__name__}.class_weights:join_with_sample_weights",
        versions=">=2.13,<3",
        reason="These releases cannot join class_weight and sample_weight when the batches may differ in size.",
        fix="pass one sample_weight array that holds both",
        symptom="Cannot convert a partially known TensorShape (None,) to a Tensor",
    ),
    Adapt(
        "keras.engine.data_adapter._make_class_weight_map_fn",
        f"{__name__}.class_weights:join_with_sample_weights",
        versions=">=2.6,<2.13",
        reason="Standalone Keras 2.2 ignored class_weight when it was given sample_weight too.",
        fix="pass one sample_weight array that holds both",
        for_old_code=True,
    ),
    *(Clue("keras", before="2.3", attribute=method, keyword="nb_epoch") for method in ("fit", "fit_generator")),
    Clue("keras", before="2.3", attribute="fit_generator", keyword="samples_per_epoch"),
    *(Clue("keras", before="3.0", attribute="fit", keyword=keyword) for keyword in _WORKERS),
    Clue("keras", before="3.0", attribute="train_on_batch", keyword="reset_metrics"),
    Clue("keras", before="3.0", attribute="test_on_batch", keyword="reset_metrics"),
    *(Clue("keras", before="3.0", attribute=method + "_generator") for method in _METHODS),
    Clue("keras", before="2.4", find=_callback_validation_data),
    Rewrite("keras", f"{__name__}.generator_rewrite:rewrites"),
    Rewrite("keras", f"{__name__}.generator_rewrite:without_workers", ">=3"),
    Hazard("keras", f"{__name__}.fit_rewrites:find_default_epochs", ">=2.4"),
    Rewrite("keras", f"{__name__}.fit_rewrites:write_default_epochs", ">=2.4"),
]
