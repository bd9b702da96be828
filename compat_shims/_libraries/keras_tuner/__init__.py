"""Shims for keras-tuner."""
