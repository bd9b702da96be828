"""What a Haiku from before 2024 needs on a later JAX, beyond JAX's own old names."""

from compat_shims.shim import Adapt, Patch

SHIMS = [
    Adapt(
        "haiku._src.base.assert_is_prng_key",
        ".jax_calls.haiku:typed_key",
        versions="<0.0.11",
        reason="This Haiku predates the typed keys of jax.random.key, and would refuse them.",
        fix='pip install "dm-haiku>=0.0.11"',
        symptom="must be called with an RNG",
    ),
    Adapt(
        "haiku._src.transform.check_not_jax_transformed",
        ".jax_calls.haiku:refuse_compiled",
        versions=">=0.0.15",
        reason="This Haiku knows a jitted function by the name of its type, and this JAX has another.",
        fix='pip install "jax>=0.4.23"',
    ),
    Adapt(
        "haiku._src.transform.check_not_jax_transformed",
        ".jax_calls.haiku:refuse_jitted",
        versions=">=0.0.6,<0.0.10",
        reason="This jaxlib still has the type that Haiku looks for, but jax.jit no longer returns it.",
        fix='pip install "dm-haiku>=0.0.10"',
    ),
    Patch(
        "haiku.PRNGSequence",
        ".jax_calls.random_streams:follow_haiku",
        versions="<0.0.13",
        reason="This Haiku runs only on JAX before 0.5.0, which drew other numbers from each seed.",
        fix="set it yourself with jax.config.update('jax_threefry_partitionable', ...)",
    ),
]
