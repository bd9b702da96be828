"""Finding the entries, and indexing them."""
