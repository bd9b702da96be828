"""Training a model: `compile`, `fit`, losses, metrics, logs and callbacks."""
