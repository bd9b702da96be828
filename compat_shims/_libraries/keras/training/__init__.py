"""Shims for training: Model methods, optimizers, losses, metrics and callbacks."""
