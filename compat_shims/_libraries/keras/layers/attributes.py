"""Attributes of layers and models that Keras 3 dropped or changed."""

from compat_shims.shim import Adapt, Fallback, Patch

_HERE = ".keras_layers."
_ATTRIBUTES = [
    ("layers.Layer", "input_shape get_input_shape_at", "write layer.input.shape"),
    ("layers.Layer", "output_shape get_output_shape_at", "write layer.output.shape"),
    ("layers.Layer", "get_input_at get_output_at", "keep the tensors of each call yourself"),
    ("layers.Layer", "input_mask output_mask get_input_mask_at get_output_mask_at", "call layer.compute_mask"),
    ("layers.Layer", "inbound_nodes outbound_nodes", "follow layer.input and layer.output"),
    ("layers.Layer", "batch_input_shape", "write model.input_shape"),
    ("layers.Layer", "apply", "call the layer"),
    ("layers.Layer", "updates dynamic", "remove it, as updates run by themselves and no layer is dynamic"),
    ("layers.Layer", "submodules", "walk model.layers"),
    ("layers.Layer", "_trainable_weights _non_trainable_weights", "use add_weight"),
    ("layers.LeakyReLU", "alpha", "write negative_slope"),
    ("Model", "input_names", "write [tensor.name for tensor in model.inputs]"),
    ("Sequential", "output_names", "write [model.layers[-1].name]"),
    ("src.ops.node.Node", "inbound_layers outbound_layer", "follow layer.input and layer.output"),
]

SHIMS = [
    *(
        Fallback(f"keras.{owner}.{name}", f"{_HERE}attributes:{name}", removed="3.0", fix=fix, dates_code=False)
        for owner, names, fix in _ATTRIBUTES
        for name in names.split()
    ),
    Fallback("keras.layers.Layer._name", _HERE + "attributes:_name", removed="3.0", fix="write name", settable=True),
    Fallback(
        "keras.Model.reset_states",
        _HERE + "models:reset_states",
        removed="3.0",
        fix="call reset_state() on each stateful layer",
    ),
    Fallback("keras.Model.stateful", _HERE + "models:stateful", removed="3.0", fix="ask each recurrent layer"),
    Adapt(
        "keras.layers.RNN.reset_states",
        _HERE + "recurrent_arguments:reset_states",
        changed="3.0",
        reason="It took the states to start from.",
        fix="assign to each variable in layer.states",
        keywords=("states",),
    ),
    Adapt(
        "keras.Model.get_layer",
        _HERE + "models:get_layer",
        changed="3.0",
        reason='Layer names no longer contain "/".',
        fix='write "_" for "/"',
        symptom="No such layer",
    ),
    Patch(
        "keras.Sequential.input",
        _HERE + "properties:sequential_ends",
        versions=">=3",
        reason="A Sequential model's input and output were those of its own layers, even before it was called.",
        fix="write model.inputs[0] and model.outputs[0]",
        symptom="has never been called and thus has no defined input",
    ),
    Patch(
        "keras.Variable.name",
        _HERE + "properties:weight_names",
        mentioning="name",
        per_file=True,
        versions=">=3",
        fidelity="approximate",
        reason="A weight's name was like \"dense/kernel:0\". The scopes before the layer's name may differ.",
        fix="write weight.path",
    ),
    Patch(
        "keras.layers.Layer.trainable",
        _HERE + "freezing:old_trainable",
        mentioning="trainable",
        per_file=True,
        versions=">=3",
        reason="No layer of a frozen model trained. Setting a model's flag reached all its layers in tf.keras, even if "
        "it was the same, and none in standalone Keras.",
        fix="leave the model trainable, and set `trainable` on each of its layers",
    ),
    Patch(
        "keras.Model.layers",
        _HERE + "properties:popping_layers",
        mentioning="pop",
        per_file=True,
        versions=">=3",
        reason="In standalone Keras 2, model.layers.pop() shortened the model's list of layers.",
        fix="index model.layers instead",
    ),
]
