"""Implementations that the catalog names by string. Each is imported on first use."""

import os

from compat_shims._engine import importlib_bootstrap

# Our wrappers must not take the blame for a library's warnings, so their files load by a path that `warnings` skips.
__path__ = [os.path.join(importlib_bootstrap.__path__[0], os.pardir, os.pardir, "_fallbacks")]
