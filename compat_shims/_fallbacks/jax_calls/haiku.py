"""Haiku's own changes."""

from typing import Any, Iterator, Tuple

from compat_shims.toolkit import Call, Source, deliberate, is_running

_ALREADY_JITTED = "hk.transform got an already jitted function. Jit its init or apply instead."


def typed_key(call: Call) -> Any:
    import jax

    key = call.args[0] if call.args else None
    is_typed = str(getattr(key, "dtype", "")).startswith("key<") and getattr(key, "shape", None) == ()
    if not is_typed or jax.config.values.get("jax_enable_custom_prng"):
        return call.proceed()
    call.note()
    return None


def refuse_jitted(call: Call) -> Any:
    # Before 0.4.14 this Haiku ran without us, and a program may count on being let through.
    return _refuse(call, "PjitFunction") if is_running("jax", ">=0.4.14,<0.4.26") else call.proceed()


def refuse_compiled(call: Call) -> Any:
    return _refuse(call, "CompiledFunction")


def _refuse(call: Call, type_name: str) -> Any:
    if call.args and type(call.args[0]).__name__ == type_name:
        call.note()
        raise deliberate(ValueError(_ALREADY_JITTED))
    return call.proceed()


def vmaps_without_split_rng(source: Source) -> Iterator[Tuple[int, str]]:
    for use in source.uses:
        if use.name == "haiku.vmap" and use.call and "require_split_rng" not in source.facts.defined:
            if all(keyword.arg not in ("split_rng", None) for keyword in use.call.keywords):
                yield use.call.lineno, "calls hk.vmap without split_rng="


def vmap(call: Call) -> Any:
    if (
        "split_rng" not in call.kwargs
        and getattr(call.function, "require_split_rng", True)
        and call.era().is_outdated()
    ):
        call.note()
        call.kwargs["split_rng"] = False
    return call.proceed()


def profiler_name_scopes(enabled: bool = True) -> bool:
    """Returns the setting before the call, as it did."""
    return True
