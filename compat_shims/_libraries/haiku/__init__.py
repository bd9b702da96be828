"""Shims for Haiku."""
