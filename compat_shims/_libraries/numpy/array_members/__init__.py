"""What arrays themselves lost. Their type is in C, so it is changed only in a program that needs other shims."""

from compat_shims.shim import Fallback, Hazard, Patch, Rewrite

_HERE = f"{__name__}.ndarray:"
REMOVED_METHODS = {
    "tostring": ("2.3", "write tobytes()"),
    "ptp": ("2.0", "write np.ptp(array)"),
    "itemset": ("2.0", "assign to an index"),
}

SHIMS = [
    Patch(
        "np.ndarray.__float__",
        _HERE + "convert_single_elements",
        after_any_patch=True,
        versions=">=2.4",
        reason="An array of one element converted to a number whatever its shape; now only a 0-d array does.",
        fix="write array.item()",
        symptom="only 0-dimensional arrays can be converted to Python scalars",
    ),
    Patch(
        "np.ndarray.methods",
        _HERE + "watch_methods",
        after_any_patch=True,
        versions=">=2.0",
        reason="Arrays lost " + ", ".join(REMOVED_METHODS) + ".",
        fix="see each method's own entry",
    ),
    *(
        Fallback("np.ndarray." + name, _HERE + name, removed=removed, fix=fix, dates_code=False)
        for name, (removed, fix) in REMOVED_METHODS.items()
    ),
    Hazard("numpy", f"{__name__}.method_calls:find", ">=2"),
    Rewrite("numpy", f"{__name__}.method_calls:rewrites", ">=2"),
]
