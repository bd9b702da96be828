"""Newer code on an older TensorFlow."""
