"""Spares each program that a test starts most of its garbage collection, which is a third of importing TensorFlow."""

import atexit
import gc

gc.set_threshold(200000, 20, 100)
if hasattr(gc, "freeze"):
    atexit.register(gc.freeze)
