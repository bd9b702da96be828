"""What Keras 3 changed for those who write their own layers."""

from compat_shims.shim import Adapt, Clue, Fallback, Patch

_HERE = ".keras_layers."
_ADD_LOSS = {
    "changed": "3.0",
    "reason": "Keras 3 takes a loss only as a tensor, from inside call().",
    "fix": "add the loss inside a layer's call()",
    "keywords": ("inputs", "losses"),
    "symptom": "`add_loss()` can only be called from inside `build()` or `call()`",
}

SHIMS = [
    Adapt(
        "keras.layers.Layer.add_weight",
        _HERE + "weights:add_weight",
        changed="3.0",
        reason="Its arguments changed, and since 2.10 an initializer repeats its values.",
        fix="pass every argument by name, and make a new initializer for each weight",
        keywords=("use_resource", "synchronization", "caching_device", "experimental_autocast", "partitioner"),
        symptom="`name` must be passed as a keyword argument",
    ),
    Adapt(
        "keras.layers.Layer.add_variable",
        _HERE + "weights:add_variable",
        changed="3.0",
        reason="It took the name first.",
        fix="call add_weight with every argument by name",
    ),
    Adapt(
        "keras.layers.Layer.set_weights",
        _HERE + "weight_order:set_weights",
        changed="3.0",
        reason="A layer that is made of layers listed all its trainable weights first.",
        fix="move weights between versions with save_weights and load_weights",
        for_old_code=True,
        symptom="is not compatible with provided weight shape",
    ),
    *(
        Adapt(name + ".add_loss", _HERE + "additions:add_loss", **_ADD_LOSS)  # type: ignore[arg-type]
        for name in ("keras.layers.Layer", "keras.src.models.functional.Functional")
    ),
    Adapt(
        "keras.layers.Layer.add_metric",
        _HERE + "additions:add_metric",
        changed="3.0",
        reason="Keras 3's add_metric only raises.",
        fix="keep a keras.metrics.Mean in the layer, and update it in call()",
        symptom="Layer `add_metric()` method is deprecated",
    ),
    Fallback(
        "keras.layers.Layer.add_update",
        _HERE + "additions:add_update",
        removed="3.0",
        fidelity="approximate",
        reason="An assignment that is passed in has run already, also outside training.",
        fix="assign to the variable in call(), under `if training:`",
    ),
    Adapt(
        "keras.layers.Layer.compute_output_shape",
        f"{__name__}.shapes:default_output_shape",
        changed="3.0",
        reason="Keras 2 worked out the shape for a layer that did not say.",
        fix="define compute_output_shape",
        symptom="does not have a `compute_output_shape` method implemented",
    ),
    Patch(
        "keras.layers.Layer.calls",
        _HERE + "calling:prepare",
        per_file=True,
        versions=">=3",
        reason="Keras 3 changed how a layer gets its arguments, its mask and its training mode.",
        fix="pass training= and mask= by name, to each layer that needs them",
        symptom="Only input tensors may be passed as positional arguments",
    ),
    Patch(
        "keras.layers.Layer.subclasses",
        _HERE + "properties:allow_assignment",
        versions=">=3",
        reason="Keras 3 changed how a layer makes its weights, gets its shapes and has its call() traced.",
        fix="make weights with add_weight in build(), treat shapes as tuples, and branch with keras.ops.cond",
        symptom="property 'trainable_weights' of 'Layer' object has no setter",
    ),
    Clue("keras", before="3.0", find=_HERE + "idioms:name_first", mentioning=("add_weight",)),
    Clue("keras", before="3.0", find=_HERE + "idioms:raw_variables", is_hint=True),
    Clue("keras", before="2.4", find=_HERE + "idioms:listed_weights"),
    Clue("keras", before="2.3", find=_HERE + "idioms:keras_1_shape_method", is_hint=True),
    Clue("keras", before="3.0", attribute="add_metric", keyword="name"),
]
