"""What several of keras-tuner's topics use."""
