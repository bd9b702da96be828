"""Colab's TPUs were remote machines, reached through the address in COLAB_TPU_ADDR."""

from compat_shims.shim import Adapt, Fallback

_ADDRESS = "COLAB_TPU_ADDR"
_FIX = 'use TPUClusterResolver(tpu="local") on a TPU machine, and tf.distribute.MirroredStrategy() elsewhere'


def _routed(name: str, function: str) -> Adapt:
    reason = "There is no remote TPU to reach."
    return Adapt(name, ".colab_tpu:" + function, reason=reason, fix=_FIX, fidelity="approximate", armed_by=_ADDRESS)


SHIMS = [
    Fallback(
        _ADDRESS,
        ".colab_tpu:ADDRESS",
        fidelity="approximate",
        reason="Only Colab's retired TPU nodes set it. The TPU calls that take it run on this machine's devices.",
        fix=_FIX,
    ),
    _routed("tf.distribute.cluster_resolver.TPUClusterResolver", "make_resolver"),
    _routed("tf.config.experimental_connect_to_cluster", "connect"),
    _routed("tf.config.experimental_connect_to_host", "connect"),
    _routed("tf.tpu.experimental.initialize_tpu_system", "control_system"),
    _routed("tf.tpu.experimental.shutdown_tpu_system", "control_system"),
    _routed("tf.distribute.TPUStrategy", "make_strategy"),
    _routed("tf.distribute.experimental.TPUStrategy", "make_strategy"),
    _routed("tf.compat.v1.Session", "open_session"),
    _routed("tf.compat.v1.InteractiveSession", "open_session"),
]
