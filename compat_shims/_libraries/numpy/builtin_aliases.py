"""NumPy 1.24 removed its names for Python's own types. 2.0 brought back `bool` and `long` as NumPy scalars."""

from compat_shims.shim import Alias

_BUILTINS = {
    "bool": "bool",
    "int": "int",
    "long": "int",
    "float": "float",
    "complex": "complex",
    "object": "object",
    "str": "str",
    "unicode": "str",
}

SHIMS = [
    Alias("np." + old, "builtins." + new, removed="1.24", reason=f"It was the built-in {new}.", fix="write " + new)
    for old, new in _BUILTINS.items()
]
