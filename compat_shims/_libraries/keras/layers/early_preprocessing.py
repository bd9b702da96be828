"""Two faults of Keras 3.0 to 3.13, for which they cannot open a model with preprocessing layers that others can."""

from typing import Any

from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument

_VERSIONS = ">=3,<3.14"
_FIX = 'pip install "keras>=3.14"'


def _shape_of_bins(call: Call) -> Any:
    import keras

    layer, announced = call.instance, call.proceed()
    shape = tuple(announced.shape)
    if layer.output_mode == "int" or not shape:
        return announced
    call.note()
    depth = layer.num_bins if layer.bin_boundaries is None else len(layer.bin_boundaries) + 1
    keeps_last_axis = layer.output_mode == "one_hot" and (len(shape) == 1 or shape[-1] != 1)
    return keras.KerasTensor((*(shape if keeps_last_axis else shape[:-1]), depth), announced.dtype)


def _make_room_for_weights(call: Call) -> Any:
    import tensorflow as tf

    layer = call.instance
    if layer.output_mode == "tf_idf" and not hasattr(layer, "idf_weights"):
        layer.idf_weights = tf.Variable(argument(call, 0, "store")["idf_weights"][()], trainable=False)
    return call.proceed()


def _keep_loaded_weights(call: Call) -> Any:
    """Keras has read the weights already, and passes False to say so."""
    if call.kwargs.get("idf_weights") is False:
        call.note()
        call.kwargs["idf_weights"] = call.instance.idf_weights.numpy()[: len(argument(call, 0, "vocabulary"))]
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.layers.Discretization.compute_output_spec",
        _shape_of_bins,
        versions=_VERSIONS,
        reason="This release announces the input's shape for encoded bins, so the next layer gets the wrong weights.",
        fix=_FIX,
    ),
    *(
        Adapt(
            "keras.layers.TextVectorization.tf_idf",
            use,
            wraps="keras.src.layers.preprocessing.index_lookup.IndexLookup." + method,
            versions=_VERSIONS,
            reason="This release cannot load a learnt vocabulary with TF-IDF weights.",
            fix=_FIX,
            symptom="object of type 'bool' has no len()",
        )
        for method, use in [("load_own_variables", _make_room_for_weights), ("set_vocabulary", _keep_loaded_weights)]
    ),
]
