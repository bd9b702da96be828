"""Shims for jaxlib."""
