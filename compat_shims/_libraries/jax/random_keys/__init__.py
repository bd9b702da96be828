"""Random keys were arrays of uint32, and now have a type of their own."""

from compat_shims._libraries.jax.shared.history import alias, fallback

_OURS = f"{__name__}.raw_keys:"
_RAW_KEYS = "This JAX has no typed keys, so a key is an array of uint32 with one more axis. It draws the same numbers."
_INSTEAD = {
    "shuffle": "jax.random.permutation(key, x, axis, independent=True)",
    **{impl + "_key": f"jax.random.PRNGKey(seed, impl={impl!r})" for impl in ("threefry2x32", "rbg", "unsafe_rbg")},
}

SHIMS = [
    alias("jax._src.prng", "jax._src.random.prng", removed="0.10.2", dates_code=False),
    alias("jax.random.KeyArray", "jax._src.prng.PRNGKeyArray", fix="write jax.Array"),
    alias("jax.random.PRNGKeyArray", "jax._src.prng.PRNGKeyArray", fix="write jax.Array"),
    *(fallback("jax.random." + name, _OURS + name, fix="write " + new) for name, new in _INSTEAD.items()),
    alias(
        "jax.random.default_prng_impl",
        ("jax._src.random.core.default_prng_impl", "jax._src.random.default_prng_impl"),
        fix="look at jax.random.key_data(jax.random.key(0))",
    ),
    *(fallback("jax.random." + name, _OURS + name) for name in ("clone", "default_prng_impl", "key_data")),
    fallback("jax.dtypes.prng_key", _OURS + "prng_key"),
    fallback("jax.random.key", _OURS + "key", fidelity="approximate", reason=_RAW_KEYS),
    fallback("jax.random.wrap_key_data", _OURS + "wrap_key_data", fidelity="approximate", reason=_RAW_KEYS),
]
