"""Shims for Colab's runtime."""
