"""Serving missing names, wrapping calls and choosing meanings."""
