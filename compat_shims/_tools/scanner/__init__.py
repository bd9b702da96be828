"""Finding, without running it, where code needs a shim."""
