"""What several of Keras's topics use."""
