"""Shims for TensorBoard."""
