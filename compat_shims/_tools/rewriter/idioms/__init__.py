"""Rewrites that are more than a new name: one file for each upstream change, each with a `rewrites` function."""

from importlib import import_module
from pkgutil import iter_modules

_MODULES = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__) if each.name[0] != "_"]
ALL = [module.rewrites for module in _MODULES]
