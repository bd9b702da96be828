"""Methods that strategies had in the first releases of TensorFlow 2."""

from compat_shims.shim import Fallback

_STRATEGY = "tf.python.distribute.distribute_lib.StrategyBase."

SHIMS = [
    Fallback(_STRATEGY + "experimental_run_v2", ".strategy_methods:run", removed="2.4", fix="call strategy.run()"),
]
