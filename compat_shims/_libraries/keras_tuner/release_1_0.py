"""keras-tuner 1.0 itself. Its modules get a view of `random` and `scipy.optimize` that behaves as theirs did."""

import sys
from typing import Any

from compat_shims._libraries.keras_tuner.shared.views import View
from compat_shims.shim import Fit, Patch
from compat_shims.toolkit import Change, NotApplicable

_UPGRADE = 'pip install "keras-tuner>=1.4"'


def _whole_bounds(change: Change) -> None:
    random: Any = vars(change.module).get("random")
    if random is None or sys.version_info < (3, 12):
        raise NotApplicable

    def randint(low: Any, high: Any) -> Any:
        if isinstance(high, float) and high.is_integer():
            change.note()
            high = int(high)
        return random.randint(low, high)

    change.set(change.module, "random", View(random, randint=randint))


def _minimum_as_array(change: Change) -> None:
    optimize: Any = vars(change.module).get("scipy_optimize")
    if optimize is None:
        raise NotApplicable

    def minimize(*args: Any, **kwargs: Any) -> Any:
        result = optimize.minimize(*args, **kwargs)
        if isinstance(result.fun, float):
            change.note()
            result.fun = [result.fun]
        return result

    change.set(change.module, "scipy_optimize", View(optimize, minimize=minimize))


SHIMS = [
    *(
        Patch(
            f"keras_tuner.{module}.random",
            _whole_bounds,
            after="kerastuner." + module,
            reason="keras-tuner 1.0 gives random.randint() a float, which Python 3.12 rejects.",
            fix=_UPGRADE,
            symptom="'float' object cannot be interpreted as an integer",
        )
        for module in ("engine.oracle", "engine.trial", "tuners.bayesian", "tuners.hyperband", "tuners.randomsearch")
    ),
    Patch(
        "keras_tuner.tuners.bayesian.scipy_optimize",
        _minimum_as_array,
        after="kerastuner.tuners.bayesian",
        reason="keras-tuner 1.0 indexes the minimum that SciPy finds, which is now a plain number.",
        fix=_UPGRADE,
        symptom="'float' object is not subscriptable",
    ),
    Fit("keras-tuner", "==1.0.2", "tensorflow", ">=2.3", "module has no attribute 'TPUStrategy'"),
    Fit("keras-tuner", "<1.1", "tensorflow", "<2.16", "No module named 'tensorflow.keras.layers.experimental'"),
]
