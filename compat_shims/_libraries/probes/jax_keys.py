"""JAX draws the same numbers from the same key, once both runs use the same generator."""

from typing import Any

from compat_shims._libraries.probes.tape import Tape

_SETTING = "jax_threefry_partitionable"


def attach(tape: Tape, jax: Any) -> None:
    wanted = tape.plan["settings"].get(_SETTING)
    if wanted is not None and hasattr(jax.config, _SETTING):
        jax.config.update(_SETTING, wanted)


def record_setting(tape: Tape, jax: Any) -> None:
    tape.write({"settings": {_SETTING: bool(getattr(jax.config, _SETTING, False))}})
    tape.note(f"Both runs used the reference's {_SETTING}, so that a key gave the same numbers.")
