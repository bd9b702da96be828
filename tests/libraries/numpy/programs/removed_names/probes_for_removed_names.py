# stack: today
# reference: none
# fails: never
"""Maintained code that copes with both old and new releases takes the new path."""
import collections
import inspect

import numpy as np
from PIL import Image, ImageDraw

try:
    from collections import Mapping
except ImportError:
    Mapping = None
try:
    import imp
except ImportError:
    imp = None

assert Mapping is None and imp is None
assert not hasattr(np, "float_") and not hasattr(collections, "Iterable") and not hasattr(inspect, "getargspec")
assert getattr(Image, "ANTIALIAS", None) is None and not hasattr(ImageDraw.Draw(Image.new("L", (1, 1))), "textsize")

# A name that NumPy once exported may come from another star import, and then shows nothing of the program's age.
with open("graphs.py", "w") as file:
    file.write("rank = 3")
from numpy import *
from graphs import *

assert rank == 3 and max is np.max
assert type(np.uint8(200) + 1) is np.uint8 and repr(np.float64(0.5)) == "np.float64(0.5)"
