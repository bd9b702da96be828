"""Implementations that the catalog names by string. Each is imported on first use."""
