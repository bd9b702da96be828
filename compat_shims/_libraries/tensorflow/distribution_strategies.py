"""Names in tf.distribute that changed in the first releases of TensorFlow 2."""

from compat_shims.shim import Alias, Fallback

SHIMS = [
    Fallback(
        "tf.python.distribute.distribute_lib.StrategyBase.experimental_run_v2",
        # The bound method itself, so that AutoGraph sees no frame of ours.
        property(lambda strategy: strategy.run),
        removed="2.4",
        fix="call strategy.run()",
    ),
    # Libraries name it just to call isinstance.
    Alias("tf.distribute.TPUStrategy", "tf.distribute.experimental.TPUStrategy", added="2.3"),
    Fallback(
        "tf.distribute.TPUStrategy",
        fidelity="placeholder",
        added="2.3",
        reason="This TensorFlow has no TPU strategy in tf.distribute, so nothing is an instance of one.",
    ),
]
