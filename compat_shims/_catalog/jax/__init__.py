"""Shims for JAX."""
