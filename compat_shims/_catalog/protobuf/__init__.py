"""Shims for protobuf."""
