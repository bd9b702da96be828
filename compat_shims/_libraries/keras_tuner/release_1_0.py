"""keras-tuner 1.0 itself, on the Python and SciPy of today."""

from compat_shims.shim import Patch

_UPGRADE = 'pip install "keras-tuner>=1.4"'

SHIMS = [
    *(
        Patch(
            f"keras_tuner.{module}.random",
            ".tuner.release_1_0:whole_bounds",
            after="kerastuner." + module,
            reason="keras-tuner 1.0 gives random.randint() a float, which Python 3.12 rejects.",
            fix=_UPGRADE,
            symptom="'float' object cannot be interpreted as an integer",
        )
        for module in ("engine.oracle", "engine.trial", "tuners.bayesian", "tuners.hyperband", "tuners.randomsearch")
    ),
    Patch(
        "keras_tuner.tuners.bayesian.scipy_optimize",
        ".tuner.release_1_0:minimum_as_array",
        after="kerastuner.tuners.bayesian",
        reason="keras-tuner 1.0 indexes the minimum that SciPy finds, which is now a plain number.",
        fix=_UPGRADE,
        symptom="'float' object is not subscriptable",
    ),
]
