"""Examining an environment."""
