"""NumPy 2.0 changed the type that arithmetic with a scalar gives (NEP 50).

A Python number now takes the other operand's type, so a sum of `uint8` pixels wraps around at 256. A NumPy scalar now
keeps its own, so a `float32` array divided by `np.sqrt(n)` becomes `float64`.
"""

from compat_shims.shim import Patch

SHIMS = [
    Patch(
        "np.promotion.scalars",
        f"{__name__}.scalars:restore",
        beside_old_code=True,
        versions=">=2.0",
        reason="Arithmetic of a narrow scalar with a Python number was promoted to 64 bits. Now it stays narrow, so a "
        "sum of uint8 pixels wraps around at 256.",
        fix="convert the scalar with int() or float()",
    ),
    Patch(
        "np.promotion.arrays",
        f"{__name__}.ufuncs:restore",
        beside_old_code=True,
        versions=">=2.0",
        reason="In operators and ufuncs, an array was promoted only as far as a scalar's value needed. Now a NumPy "
        "scalar's type decides, and a Python integer has to fit.",
        fix="convert a NumPy scalar with float() or int(), and widen an array with astype()",
        symptom="Python integer 256 out of bounds for uint8",
    ),
    Patch(
        "np.promotion.functions",
        f"{__name__}.functions:restore",
        beside_old_code=True,
        versions=">=2.0",
        reason="A scalar argument was promoted by its value beside an array, and to 64 bits beside another scalar.",
        fix="give the arguments the dtype that you mean",
    ),
]
