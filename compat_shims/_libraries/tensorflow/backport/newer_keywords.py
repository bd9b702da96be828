"""Keywords and hooks that later releases added or renamed."""

from typing import Any, Dict

from compat_shims.shim import Adapt

_OPTIMIZERS = "SGD RMSprop Adagrad Adadelta Adam Adamax Nadam".split()


def renamed_in(release: str, id: str, renamed: Dict[str, str], since: str = "0", **more: Any) -> Adapt:
    """With no `changed`, since that would take the later keyword for a sign of old code."""
    later = next(iter(renamed))
    return Adapt(
        id,
        renamed=renamed,
        versions=f">={since},<{release}",
        reason=f"Before {release} the keyword {later} was {renamed[later]}.",
        symptom=later,
        **more,
    )


SHIMS = [
    renamed_in("2.5", "tf.function", {"jit_compile": "experimental_compile"}, since="2.1"),
    renamed_in("2.9", "tf.function", {"reduce_retracing": "experimental_relax_shapes"}, since="1.14"),
    renamed_in("2.4", "tf.keras.Model.compile", {"steps_per_execution": "experimental_steps_per_execution"}, "2.3"),
    renamed_in("2.16", "tf.keras.layers.LeakyReLU", {"negative_slope": "alpha"}),
    *(renamed_in("1.14", "tf.keras.optimizers." + name, {"learning_rate": "lr"}) for name in _OPTIMIZERS),
    *(renamed_in("2.3", "keras.optimizers." + name, {"learning_rate": "lr"}) for name in _OPTIMIZERS),
    Adapt(
        "tf.keras.Model.evaluate",
        ".backport.model_methods:evaluate",
        versions="<2.2",
        reason="TensorFlow 2.2 added return_dict.",
        fix='pip install "tensorflow>=2.2"',
        keywords=("return_dict",),
        symptom="return_dict",
    ),
    Adapt(
        "tf.keras.layers.MultiHeadAttention.call",
        ".backport.model_methods:attend_causally",
        versions=">=2.4,<2.10",
        reason="TensorFlow 2.10 added use_causal_mask.",
        fix='pip install "tensorflow>=2.10"',
        keywords=("use_causal_mask",),
        symptom="unexpected keyword argument 'use_causal_mask'",
    ),
    Adapt(
        "tf.keras.Model.fit",
        ".backport.model_methods:fit",
        versions="<2.2",
        reason="Before TensorFlow 2.2, fit never calls a model's own train_step.",
        fix='pip install "tensorflow>=2.2"',
    ),
]
