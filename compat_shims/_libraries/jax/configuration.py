"""The `jax.config` module, the options whose one remaining value is built in, and the old ways to reach them."""

import ast
import sys
from contextlib import contextmanager
from functools import partial
from typing import Any, Iterator, Tuple

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims.shim import Adapt, Alias, Clue, Fallback, Namespace
from compat_shims.toolkit import Call, Source, Unavailable, is_running, resolve

_CONFIG = "jax._src.config.Config."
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
# What JAX behaves by where it lacks the option: one value, or True just on some versions.
_ALWAYS = {"jax_omnistaging": True, "jax_parallel_functions_output_gda": False, "jax_spmd_mode": "allow_all"}
_TRUE_ON = {
    "jax_array": ">=0.4",
    "jax_jit_pjit_api_merge": ">=0.4.4",
    "jax_coordination_service": ">=0.4",
    "jax_enable_memories": ">=0.5",
    "jax_eager_pmap": ">=0.6",
    "jax_pmap_no_rank_reduction": ">=0.9",
    "jax_pmap_shmap_merge": ">=0.10",
    "jax_experimental_name_stack": ">=0.3.25",
}


class _Flags:
    def __getattr__(self, name: str) -> Any:
        return sys.modules["jax"].config._read(name)

    def __setattr__(self, name: str, value: Any) -> None:
        sys.modules["jax"].config.update(name, value)


def enable_omnistaging(config: Any) -> None:
    """It cannot be off any more."""


def define_bool_state(config: Any, *args: Any, **kwargs: Any) -> Any:
    return _definer("bool_state")(*args, **kwargs)


def define_enum_state(config: Any, *args: Any, **kwargs: Any) -> Any:
    return _definer("enum_state")(*args, **kwargs)


def _definer(name: str) -> Any:
    members = vars(resolve("jax._src.config"))
    return members.get(name) or members["define_" + name]


def disable_x64() -> Any:
    import jax

    return jax.enable_x64(False)


@contextmanager
def spmd_mode(new_val: str) -> Iterator[None]:
    """The modes only chose which operations on arrays of several hosts to refuse."""
    yield


def _settled_value(option: str) -> object:
    return _ALWAYS[option] if option in _ALWAYS else is_running("jax", _TRUE_ON[option])


def _update(call: Call) -> Any:
    given = dict(zip(("name", "val"), call.args), **call.kwargs)
    option = str(given.get("name"))
    if option not in _SETTLED or option in call.instance.values:
        return call.proceed()
    value = _settled_value(option)
    if given.get("val") != value:
        raise Unavailable(f"This JAX lacks the option {option}, and always behaves as if it were {value!r}.")
    call.note(f"{option} is always {value!r}.")
    return None


def _updates(option: str, source: Source) -> Iterator[Tuple[int, str]]:
    for use in source.uses:
        if use.call and use.call.args and use.name.endswith("config.update"):
            if repr(option) in ast.dump(use.call.args[0]):
                yield use.call.lineno, "sets " + option


_METHODS = [
    (enable_omnistaging, "0.3.15", "remove the call"),
    (define_bool_state, "0.4.20", "keep the option outside JAX"),
    (define_enum_state, "0.4.20", "keep the option outside JAX"),
]

SHIMS = [
    # The attribute of this name is still there, and is the object that the module held.
    Namespace("jax.config", removed="0.4.29", fix="write from jax import config", dates_code=False),
    Alias("jax.config.config", "jax.config", removed="0.4.25"),
    Fallback(_CONFIG + "config", property(lambda config: config), removed="0.4.25", fix="write jax.config"),
    Fallback(_CONFIG + "omnistaging_enabled", True, removed="0.3.15", fix="write True"),
    Fallback(
        _CONFIG + "FLAGS", build=_Flags, removed="0.4.20", fix="read jax.config.NAME, and set it with jax.config.update"
    ),
    Clue("jax", before="0.4.20", name="jax.config.FLAGS"),
    *(Fallback(_CONFIG + method.__name__, method, removed=at, fix=fix) for method, at, fix in _METHODS),
    *(Clue("jax", before=at, name="jax.config." + method.__name__) for method, at, _ in _METHODS),
    *(
        Fallback(
            _CONFIG + option,
            build=partial(_settled_value, option),
            added=_ADDED.get(option),
            removed=at,
            fix="keep only the branch for its value",
        )
        for option, at in _SETTLED.items()
    ),
    *(Clue("jax", before=at, find=partial(_updates, option), mentioning=(option,)) for option, at in _SETTLED.items()),
    Adapt(
        _CONFIG + "update",
        _update,
        changed="0.10.0",
        versions=">=0.3.15",
        reason="JAX dropped this option, and always behaves as it asks.",
        fix="remove the call",
        for_old_code=True,
        symptom="Unrecognized config option",
    ),
    alias("jax.enable_x64", "jax.experimental.enable_x64"),
    alias("jax.experimental.enable_x64", "jax.enable_x64"),
    fallback("jax.experimental.disable_x64", disable_x64, fix="write jax.enable_x64(False)"),
    fallback("jax.spmd_mode", spmd_mode, fix="write the block without it"),
]
