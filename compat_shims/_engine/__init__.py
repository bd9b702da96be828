"""The engine. It names no library: all that it knows comes from the catalog."""
