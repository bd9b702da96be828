"""Shims for tensorflow-estimator."""
