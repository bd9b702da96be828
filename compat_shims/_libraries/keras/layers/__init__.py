"""Layers and their parts: arguments, defaults, attributes and custom layers."""
