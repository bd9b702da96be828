"""A layer that was connected under `gradient_override_map` got other gradients, as in guided backpropagation."""

import sys
from functools import partial
from typing import Any, Dict

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.shim import Step
from compat_shims.toolkit import Change, warn

_GRAPHS = "tensorflow.python.framework.ops"


def keep(change: Change, layer: Any, made: CodeAge) -> None:
    """Keras 3 makes the operations only when it traces a model, long after the block has ended."""
    graphs = sys.modules.get(_GRAPHS)
    if made.is_old and graphs and graphs.executing_eagerly_outside_functions():
        overrides = dict(graphs.get_default_graph()._gradient_override_map)
        if overrides:
            around(layer, "call", partial(_call, change, overrides))


def _call(change: Change, overrides: Dict[str, str], compute: Any, *args: Any, **kwargs: Any) -> Any:
    from tensorflow.python.eager import record

    if record.could_possibly_record():
        warn(
            "tf.Graph.gradient_override_map",
            "A layer made under gradient_override_map() keeps its ordinary gradient in fit() and under a "
            "tf.GradientTape, which take no account of the map. Use a function with @tf.custom_gradient.",
        )
    change.note()
    with sys.modules[_GRAPHS].get_default_graph().gradient_override_map(overrides):
        return compute(*args, **kwargs)


SHIMS = [
    Step(
        "keras.layers.Layer.gradient_override_map",
        keep,
        of=OLD_LAYER,
        versions=">=3",
        reason="A layer's operations were made when it was connected, under the gradient_override_map() of that time.",
        fix="use an activation with @tf.custom_gradient",
    ),
]
