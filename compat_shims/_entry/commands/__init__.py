"""One module for each subcommand of `compat-shims`."""
