"""A value of the program, of any size, as a few hundred numbers."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from numbers import Real
from typing import Any, Iterator, List, Optional, Tuple

from compat_shims._libraries.probes.tape import Quantity

# These two are part of the format of recordings.
SAMPLES = 256
_SIGNS = 65521
_MOST_INPUTS, _MOST_ROWS = 64, 256


def leaves(value: Any, name: str = "") -> Iterator[Tuple[str, Any]]:
    """What lies in nested lists and mappings, each with its path."""
    if isinstance(value, Mapping):
        for key in sorted(value, key=str):
            yield from leaves(value[key], f"{name}[{key!r}]")
    elif isinstance(value, (list, tuple)):
        for index, each in enumerate(value):
            yield from leaves(each, f"{name}[{index}]" if len(value) > 1 else name)
    elif value is not None:
        yield name, value


def of_all(role: str, name: str, value: Any) -> List[Quantity]:
    found = (of(role, path, each) for path, each in leaves(value, name))
    return [each for each in found if each]


def of_inputs(name: str, value: Any) -> List[Quantity]:
    """The first rows of what a call was given. It may be on the disk, or of any type, and only locates a difference."""
    if isinstance(value, Mapping):
        return [each for key in sorted(value, key=str) for each in of_inputs(f"{name}[{key!r}]", value[key])]
    if isinstance(value, (list, tuple)) and len(value) <= _MOST_INPUTS and any(map(_is_container, value)):
        names = [f"{name}[{index}]" for index in range(len(value))] if len(value) > 1 else [name]
        return [each for pair in zip(names, value) for each in of_inputs(*pair)]
    with suppress(Exception):
        has_rows = isinstance(value, list) or len(getattr(value, "shape", ()))
        return list(filter(None, [of("input", name, value[:_MOST_ROWS] if has_rows else value)]))
    return []


def _is_container(value: Any) -> bool:
    return isinstance(value, Mapping) or (hasattr(value, "shape") and hasattr(value, "__len__"))


def of(role: str, name: str, value: Any, **more: Any) -> Optional[Quantity]:
    array = as_numbers(value)
    if array is None:
        return None
    return {"role": role, "name": name, "shape": list(array.shape), "values": encoded(_summary(array)), **more}


def as_numbers(value: Any) -> Any:
    """An array of real numbers, or None for what has no such form."""
    import numpy as np

    if hasattr(value, "flat_values"):
        value = value.flat_values
    elif hasattr(value, "dense_shape"):
        value = value.values
    if not (hasattr(value, "__array__") or isinstance(value, (int, float, list))):
        return None
    array = np.asarray(value)
    if array.dtype.kind == "c":
        return np.stack([array.real, array.imag], -1)
    if array.dtype.kind in "OSU":
        return np.reshape([_as_number(each) for each in array.flat], array.shape)
    return array if array.dtype.kind in "biuf" or "float" in array.dtype.name else None


def _as_number(item: Any) -> float:
    if isinstance(item, (str, bytes)):
        return zlib.crc32(item.encode("utf-8", "replace") if isinstance(item, str) else item)
    return float(item) if isinstance(item, Real) else 0.0


def _summary(array: Any) -> Any:
    """A large array gives evenly spaced elements, and then signed sums of blocks, which miss no element."""
    import numpy as np

    flat = array.reshape(-1)
    if flat.size <= 2 * SAMPLES:
        return flat
    samples = flat[np.arange(SAMPLES, dtype="int64") * (flat.size - 1) // (SAMPLES - 1)].astype("float64")
    edges = np.arange(SAMPLES + 1, dtype="int64") * flat.size // SAMPLES
    signs = np.resize(_signs(), flat.size // SAMPLES + 1)
    with np.errstate(all="ignore"):
        blocks = (flat[start:end].astype("float64") for start, end in zip(edges, edges[1:]))
        sums = [(block * signs[: block.size]).sum() / block.size**0.5 for block in blocks]
    return np.concatenate([samples, sums])


@lru_cache(maxsize=None)
def _signs() -> Any:
    import numpy as np

    return np.sign(np.random.RandomState(0).uniform(-1, 1, _SIGNS))


def encoded(values: Any) -> str:
    return b64encode(values.astype("<f8").tobytes()).decode()


def decoded(text: str) -> Any:
    import numpy as np

    return np.frombuffer(b64decode(text), "<f8")
