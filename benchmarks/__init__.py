"""What compat_shims costs and what it mends, each beside its alternative."""
