"""Shims for TensorFlow."""
