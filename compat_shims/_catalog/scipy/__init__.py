"""Shims for SciPy."""
