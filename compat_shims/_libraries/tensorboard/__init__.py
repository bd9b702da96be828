"""TensorBoard's shims."""
