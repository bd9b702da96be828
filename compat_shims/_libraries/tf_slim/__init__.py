"""Shims for tf_slim."""
