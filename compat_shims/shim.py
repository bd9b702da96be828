"""The kinds of catalog entry, for `compat_shims.register`, the entry-point group and the built-in catalog alike.

An entry's ID is the dotted name that the code in need of it uses. Wherever an entry takes an implementation, that
is the object itself or a string `"package.module:name"`, which is imported on first use.
"""

from compat_shims._engine.model.advice import (
    Checkup,
    Classes,
    Copyable,
    Destination,
    Fit,
    Hazard,
    Portable,
    Rewrite,
    Telltale,
    Verdict,
)
from compat_shims._engine.model.changes import Adapt, Meaning, MeaningRule, Order, Patch, Rescue, Step
from compat_shims._engine.model.clues import Clue, Implication
from compat_shims._engine.model.entries import Scoped, Shim
from compat_shims._engine.model.library import Library, Spelling
from compat_shims._engine.model.missing_names import Alias, Diagnosis, Explain, Fallback, Namespace, Rule

__all__ = [
    "Adapt",
    "Alias",
    "Checkup",
    "Classes",
    "Clue",
    "Copyable",
    "Destination",
    "Diagnosis",
    "Explain",
    "Fallback",
    "Fit",
    "Hazard",
    "Implication",
    "Library",
    "Meaning",
    "MeaningRule",
    "Namespace",
    "Order",
    "Patch",
    "Portable",
    "Rescue",
    "Rewrite",
    "Rule",
    "Scoped",
    "Shim",
    "Spelling",
    "Step",
    "Telltale",
    "Verdict",
]
