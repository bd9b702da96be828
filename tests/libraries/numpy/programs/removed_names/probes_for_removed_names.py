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
