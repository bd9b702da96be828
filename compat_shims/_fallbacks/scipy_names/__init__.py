"""Functions that SciPy removed."""
