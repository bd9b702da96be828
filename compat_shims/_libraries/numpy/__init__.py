"""Shims for NumPy."""
