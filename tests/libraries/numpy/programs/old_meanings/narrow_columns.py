# stack: today
# reference: tf215
# fails: float_
"""pandas hands its operands to NumPy, so old code's columns had NumPy 1's types too."""
import numpy as np
import pandas as pd

half = np.float_(0.5)
floats, pixels = pd.Series([1.5, 2.5], dtype="f"), pd.Series([1, 200], dtype="u1")

assert (floats * half).dtype == np.maximum(floats, half).dtype == np.float32
assert (floats * 100000).dtype == (100000 / floats.to_frame())[0].dtype == np.float64
assert (pixels * 256).tolist() == [256, 51200] and (-1 + pixels.to_frame())[0].tolist() == [0, 199]

if np.__version__ >= "2":
    with open("current.py", "w") as file:
        file.write("# compat-shims: numpy>=2\ndef scaled(column):\n    return column * 100000\n")
    assert __import__("current").scaled(floats).dtype == np.float32
