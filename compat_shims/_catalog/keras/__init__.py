"""Shims for Keras."""
