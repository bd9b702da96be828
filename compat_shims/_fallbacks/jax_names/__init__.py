"""Stand-ins for names that the installed JAX lacks."""
