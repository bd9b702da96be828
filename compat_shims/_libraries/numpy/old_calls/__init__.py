"""Calls that NumPy 1 accepted and NumPy 2 refuses, or answers otherwise."""

from compat_shims.shim import Patch

SHIMS = [
    Patch(
        "np.array.copy",
        f"{__name__}.conversions:copy_if_needed",
        beside_old_code=True,
        versions=">=2.0",
        reason="copy=False meant a copy only where one is needed, and now forbids one.",
        fix="write np.asarray(a)",
        symptom="Unable to avoid copy while creating an array as requested",
    ),
    Patch(
        "np.array.ragged",
        f"{__name__}.conversions:accept_ragged_lists",
        beside_old_code=True,
        versions=">=1.24",
        reason="Sequences of different lengths made an array of objects.",
        fix="make the array with np.array(rows, dtype=object)",
        symptom="The requested array has an inhomogeneous shape",
    ),
]
