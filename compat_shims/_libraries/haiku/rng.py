"""Haiku's random keys: their type, the numbers that they give, and whether `vmap` splits them."""

from typing import Any, Iterator, Tuple

from compat_shims._libraries.jax import random_streams
from compat_shims.shim import Adapt, Clue, Patch
from compat_shims.toolkit import Call, Change, Source


def _typed_key(call: Call) -> Any:
    import jax

    key = call.args[0] if call.args else None
    is_typed = str(getattr(key, "dtype", "")).startswith("key<") and getattr(key, "shape", None) == ()
    if not is_typed or jax.config.values.get("jax_enable_custom_prng"):
        return call.proceed()
    call.note()
    return None


def _follow_haiku(change: Change) -> None:
    if random_streams.is_ours_to_choose():
        random_streams.follow_old_library(change)


def _vmaps_without_split_rng(source: Source) -> Iterator[Tuple[int, str]]:
    for use in source.uses:
        if use.name == "haiku.vmap" and use.call and "require_split_rng" not in source.facts.defined:
            if all(keyword.arg not in ("split_rng", None) for keyword in use.call.keywords):
                yield use.call.lineno, "calls hk.vmap without split_rng="


def _vmap(call: Call) -> Any:
    if (
        "split_rng" not in call.kwargs
        and getattr(call.function, "require_split_rng", True)
        and call.era().is_outdated()
    ):
        call.note()
        call.kwargs["split_rng"] = False
    return call.proceed()


SHIMS = [
    Adapt(
        "haiku._src.base.assert_is_prng_key",
        _typed_key,
        versions="<0.0.11",
        reason="This Haiku predates the typed keys of jax.random.key, and would refuse them.",
        fix='pip install "dm-haiku>=0.0.11"',
        symptom="must be called with an RNG",
    ),
    Patch(
        "haiku.PRNGSequence",
        _follow_haiku,
        versions="<0.0.13",
        reason="This Haiku runs only on JAX before 0.5.0, which drew other numbers from each seed.",
        fix=random_streams.FIX,
    ),
    Clue("haiku", before="0.0.7", find=_vmaps_without_split_rng),
    Adapt(
        "haiku.vmap",
        _vmap,
        changed="0.0.7",
        reason="split_rng= is now required. It was False by default.",
        fix="pass split_rng=False",
        for_old_code=True,
        symptom="Haiku now requires the split_rng argument",
    ),
]
