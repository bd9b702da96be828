"""Rewriting code so that it needs fewer shims."""
