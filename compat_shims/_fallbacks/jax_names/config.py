"""Removed members and options of JAX's configuration object."""

from typing import Any

import jax

from compat_shims.toolkit import Call, Unavailable, is_running, resolve

itself = property(lambda config: config)


class _Flags:
    def __getattr__(self, name: str) -> Any:
        return jax.config._read(name)

    def __setattr__(self, name: str, value: Any) -> None:
        jax.config.update(name, value)


FLAGS = _Flags()


class Settled:
    """The value that JAX behaves by where it lacks the option."""

    jax_omnistaging = True
    jax_array = is_running("jax", ">=0.4")
    jax_jit_pjit_api_merge = is_running("jax", ">=0.4.4")
    jax_coordination_service = is_running("jax", ">=0.4")
    jax_parallel_functions_output_gda = False
    jax_enable_memories = is_running("jax", ">=0.5")
    jax_eager_pmap = is_running("jax", ">=0.6")
    jax_spmd_mode = "allow_all"
    jax_pmap_no_rank_reduction = is_running("jax", ">=0.9")
    jax_pmap_shmap_merge = is_running("jax", ">=0.10")
    jax_experimental_name_stack = is_running("jax", ">=0.3.25")


def enable_omnistaging(config: Any) -> None:
    """It cannot be off any more."""


def define_bool_state(config: Any, *args: Any, **kwargs: Any) -> Any:
    return _definer("bool_state")(*args, **kwargs)


def define_enum_state(config: Any, *args: Any, **kwargs: Any) -> Any:
    return _definer("enum_state")(*args, **kwargs)


def _definer(name: str) -> Any:
    members = vars(resolve("jax._src.config"))
    return members.get(name) or members["define_" + name]


def update(call: Call) -> Any:
    given = dict(zip(("name", "val"), call.args), **call.kwargs)
    option = str(given.get("name"))
    if not option.startswith("jax_") or option not in vars(Settled) or option in call.instance.values:
        return call.proceed()
    value = vars(Settled)[option]
    if given.get("val") != value:
        raise Unavailable(f"This JAX lacks the option {option}, and always behaves as if it were {value!r}.")
    call.note(f"{option} is always {value!r}.")
    return None
