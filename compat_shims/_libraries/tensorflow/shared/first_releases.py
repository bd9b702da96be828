"""The table that scripts/newer_names.py writes: a line for each public name that TensorFlow 1.13 lacks."""

import os
from functools import lru_cache
from typing import Dict, NamedTuple, Optional, Tuple


class Row(NamedTuple):
    """Names are relative to `tf`, except those in `internal`.

    added       the first TensorFlow that has the name
    keras_3     the first Keras 3 that has it, if Keras 2 does not
    flags       m: a module; u: with members that older releases can supply; g: gone again in a later release;
                s: perhaps in standalone Keras all along
    public      older public names for the same thing
    internal    where older releases define it without publishing it
    """

    added: str
    keras_3: str
    flags: str
    public: Tuple[str, ...]
    internal: Tuple[str, ...]


@lru_cache(maxsize=None)
def lines() -> Dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "first_releases.txt"), encoding="utf-8") as file:
        return dict([line.split("\t", 1) for line in file.read().splitlines()])


def row(name: str) -> Optional[Row]:
    if name not in lines():
        return None
    added, keras_3, flags, public, internal = (lines()[name] + "\t" * 4).split("\t")[:5]
    return Row(added, keras_3, flags, tuple(public.split()), tuple(internal.split()))
