"""What several of the topics for NumPy use."""
