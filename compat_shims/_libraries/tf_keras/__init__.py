"""Shims for tf-keras, the continuation of Keras 2."""
