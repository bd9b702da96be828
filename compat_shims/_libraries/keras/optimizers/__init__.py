"""Optimizers, which Keras 2.11 rewrote and Keras 3 rewrote again."""
