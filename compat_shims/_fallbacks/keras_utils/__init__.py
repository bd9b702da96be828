"""Helpers that Keras 1 and 2 had outside their layers and models."""
