"""Newer code on an older Keras."""
