"""Modules and names that Keras moved or removed."""
