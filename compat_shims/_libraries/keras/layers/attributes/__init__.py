"""Attributes of layers and models that Keras 3 dropped."""

from compat_shims.shim import Clue, Copyable, Fallback, Rewrite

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
    ("layers.Layer", "_activity_regularizer _autocast _compute_dtype _dtype", "leave out the underscore"),
    ("layers.Layer", "_compute_dtype_object", "write tf.as_dtype(layer.compute_dtype)"),
    ("layers.Layer", "_batch_input_shape _build_input_shape", "keep the shape that build() is given"),
    ("layers.Layer", "_expects_training_arg _expects_mask_arg", "inspect the signature of call()"),
    ("layers.Layer", "_set_dtype_policy", "assign to dtype_policy"),
    ("layers.Layer", "_self_tracked_trackables", "walk model.layers"),
    ("layers.Layer", "compute_output_signature", "call compute_output_spec"),
    ("layers.Layer", "name_scope", "use keras.name_scope"),
    ("Model", "_is_graph_network", "test whether the model has inputs"),
    ("Model", "input_names", "write [tensor.name for tensor in model.inputs]"),
    ("Sequential", "output_names", "write [model.layers[-1].name]"),
    ("src.ops.node.Node", "inbound_layers outbound_layer", "follow layer.input and layer.output"),
]
_HERE = f"{__name__}.lost_attributes:"

SHIMS = [
    *(
        Fallback(f"keras.{owner}.{name}", _HERE + name, removed="3.0", fix=fix, dates_code=False)
        for owner, names, fix in _ATTRIBUTES
        for name in names.split()
    ),
    Fallback("keras.layers.Layer._name", _HERE + "_name", removed="3.0", fix="write name", settable=True),
    Clue("keras", before="3.0", attribute="get_output_at"),
    Rewrite("keras", f"{__name__}.attribute_rewrites:rewrites", ">=3"),
    Copyable(__name__),
]
