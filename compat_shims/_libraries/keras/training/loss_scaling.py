"""Mixed precision in a custom loop."""

from compat_shims._libraries.keras.training._common import HERE
from compat_shims.shim import Adapt, Fallback

_OPTIMIZER = "keras.optimizers.LossScaleOptimizer"
_USE = HERE + "optimizers.loss_scaling:"
_FIX = "call scale_loss(), and pass the scaled gradients to apply_gradients()"

SHIMS = [
    Adapt(
        _OPTIMIZER,
        _USE + "construct",
        changed="3.0",
        reason="The loss scale is now always dynamic.",
        fix="remove loss_scale= and dynamic=",
        keywords=("loss_scale", "dynamic"),
        symptom="LossScaleOptimizer does not support arguments",
    ),
    *(
        Fallback(f"{_OPTIMIZER}.{name}", _USE + name, removed="3.0", fix=_FIX)
        for name in ("get_scaled_loss", "get_unscaled_gradients")
    ),
    Fallback(
        _OPTIMIZER + ".loss_scale", _USE + "loss_scale", removed="3.0", fix="read dynamic_scale", dates_code=False
    ),
]
