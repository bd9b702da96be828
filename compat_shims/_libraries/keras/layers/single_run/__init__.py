"""Until 2.4 the code of a layer or a loss ran once, to make the graph. Now it runs again at each trace."""

from typing import Any, Dict

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims.shim import Patch, Step
from compat_shims.toolkit import Change

_COMMON: Dict[str, Any] = {"of": OLD_LAYER, "versions": ">=3"}


def watch_activations(change: Change) -> None:
    code = change.code
    if code and code.facts and "activation" in code.facts.stored and CodeAge(code).may_be_old():
        from compat_shims._libraries.keras.layers.single_run import kept_activations

        kept_activations.install(change)


SHIMS = [
    Patch(
        "keras.layers.Layer.activation.assigned",
        watch_activations,
        per_file=True,
        mentioning=".activation",
        versions=">=3",
        reason="Assigning a layer's activation did not change the models that the layer was in already.",
        fix="remove the assignment, or keep it if you want the model to change",
    ),
    Step(
        "keras.layers.Lambda.bound_names",
        f"{__name__}.bound_names:hold",
        reason="A Lambda's function saw the values that outer names had when the layer was connected, as in a loop.",
        fix="pass each such value with arguments=, or as the default of a parameter",
        **_COMMON,
    ),
    Step(
        "keras.layers.Lambda.made_variables",
        f"{__name__}.made_variables:make_once",
        reason="A Lambda's function could make a tf.Variable, since it ran only once.",
        fix="make the variable outside the function, or use tf.constant",
        **_COMMON,
    ),
    Step(
        "keras.layers.Layer.call.outer_tensors",
        f"{__name__}.outer_values:supply",
        reason="A Lambda's function or a layer's call() could compute with other tensors of the model than its inputs.",
        fix="pass those tensors to the layer as inputs",
        **_COMMON,
    ),
    Step(
        "keras.Model.compile.loss_attributes",
        f"{__name__}.loss_attributes:start_afresh",
        of="keras.old_compile",
        versions=">=3",
        reason="A loss could replace its object's attributes with tensors, since it ran only once.",
        fix="keep those tensors in local variables",
    ),
]
