"""What several of JAX's topics use."""
