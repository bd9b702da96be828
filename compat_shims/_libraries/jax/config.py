"""The `jax.config` module, the options whose one remaining value is built in, and the old ways to reach them."""

import ast
from functools import partial
from typing import Any, Iterator, List, Tuple

from compat_shims.shim import Adapt, Alias, Clue, Fallback, Namespace

_CONFIG = "jax._src.config.Config."
_OURS = ".jax_names.config:"
# The release that dropped each option.
_SETTLED = {
    "jax_omnistaging": "0.3.15",
    "jax_array": "0.4.14",
    "jax_jit_pjit_api_merge": "0.4.14",
    "jax_coordination_service": "0.4.15",
    "jax_parallel_functions_output_gda": "0.4.26",
    "jax_enable_memories": "0.5.1",
    "jax_eager_pmap": "0.6.0",
    "jax_spmd_mode": "0.6.1",
    "jax_pmap_no_rank_reduction": "0.9.0",
    "jax_pmap_shmap_merge": "0.10.0",
    "jax_experimental_name_stack": "0.3.25",
}
_ADDED = {"jax_experimental_name_stack": "0.3.2"}
_METHODS = {
    "FLAGS": ("0.4.20", "read jax.config.NAME, and set it with jax.config.update"),
    "enable_omnistaging": ("0.3.15", "remove the call"),
    "define_bool_state": ("0.4.20", "keep the option outside JAX"),
    "define_enum_state": ("0.4.20", "keep the option outside JAX"),
}


def _updates(option: str, source: Any) -> Iterator[Tuple[int, str]]:
    for use in source.uses:
        if use.call and use.call.args and use.name.endswith("config.update"):
            if repr(option) in ast.dump(use.call.args[0]):
                yield use.call.lineno, "sets " + option


SHIMS: List[Any] = [
    # The attribute of this name is still there, and is the object that the module held.
    Namespace("jax.config", removed="0.4.29", fix="write from jax import config", dates_code=False),
    Alias("jax.config.config", "jax.config", removed="0.4.25"),
    Fallback(_CONFIG + "config", _OURS + "itself", removed="0.4.25", fix="write jax.config"),
    Fallback(_CONFIG + "omnistaging_enabled", True, removed="0.3.15", fix="write True"),
    *(Fallback(_CONFIG + name, _OURS + name, removed=at, fix=fix) for name, (at, fix) in _METHODS.items()),
    *(Clue("jax", before=at, name="jax.config." + name) for name, (at, _) in _METHODS.items()),
    *(
        Fallback(
            _CONFIG + option,
            f"{_OURS}Settled.{option}",
            added=_ADDED.get(option),
            removed=at,
            fix="keep only the branch for its value",
        )
        for option, at in _SETTLED.items()
    ),
    *(Clue("jax", before=at, find=partial(_updates, option), mentioning=(option,)) for option, at in _SETTLED.items()),
    Adapt(
        _CONFIG + "update",
        _OURS + "update",
        changed="0.10.0",
        versions=">=0.3.15",
        reason="JAX dropped this option, and always behaves as it asks.",
        fix="remove the call",
        for_old_code=True,
        symptom="Unrecognized config option",
    ),
]
