"""Shims for Pillow."""
