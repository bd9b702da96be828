"""Calls of JAX and Haiku whose arguments or results changed."""
