"""Shims for Python's standard library."""
