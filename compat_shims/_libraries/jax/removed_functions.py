"""Functions and constants that JAX dropped in favour of an expression."""

from compat_shims._libraries.jax._history import fallback
from compat_shims.shim import Patch

_FUNCTIONS = ".jax_names.functions:"
_INSTEAD = {
    "jax.ops.index_update": "x.at[idx].set(y)",
    "jax.ops.index_add": "x.at[idx].add(y)",
    "jax.ops.index_mul": "x.at[idx].multiply(y)",
    "jax.ops.index_min": "x.at[idx].min(y)",
    "jax.ops.index_max": "x.at[idx].max(y)",
    "jax.numpy.in1d": "jnp.isin(a, b).ravel()",
    "jax.numpy.msort": "jnp.sort(a, axis=0)",
    "jax.numpy.issubsctype": "jnp.issubdtype(a.dtype, b)",
    "jax.numpy.NINF": "-jnp.inf",
    "jax.numpy.NZERO": "-0.0",
    "jax.numpy.PZERO": "0.0",
    "jax.lax.tie_in": "y for tie_in(x, y)",
    "jax.random.shuffle": "jax.random.permutation(key, x, axis, independent=True)",
    "jax.random.threefry2x32_key": "jax.random.PRNGKey(seed, impl='threefry2x32')",
    "jax.random.rbg_key": "jax.random.PRNGKey(seed, impl='rbg')",
    "jax.random.unsafe_rbg_key": "jax.random.PRNGKey(seed, impl='unsafe_rbg')",
    "jax.scipy.special.sph_harm": "jax.scipy.special.sph_harm_y(n, m, phi, theta)",
    "jax.experimental.disable_x64": "jax.enable_x64(False)",
    "jax.core.raise_to_shaped": "the abstract value itself",
    "jax.spmd_mode": "the block without it",
}
_CALLBACKS = {
    "id_tap": "jax.debug.callback",
    "id_print": "jax.debug.print",
    "call": "jax.experimental.io_callback",
    "barrier_wait": "jax.effects_barrier",
}
_HOST = "jax.experimental.host_callback."
_ON_HOST = ".jax_names.host_callback:"
_NEWER_CALLBACKS = (
    "It runs on JAX's newer callbacks: under vmap it is called once for each element, and `transforms` is always empty."
)

SHIMS = [
    *(fallback(name, _FUNCTIONS + name.rpartition(".")[2], fix="write " + new) for name, new in _INSTEAD.items()),
    fallback(
        "jax.xla_computation",
        _FUNCTIONS + "xla_computation",
        fidelity="approximate",
        reason="The computation comes from jit's lowering, so its names and layout differ.",
        fix="write jax.jit(f).lower(*args).compiler_ir('hlo')",
    ),
    fallback(
        "jax.tree_util.register_keypaths",
        _FUNCTIONS + "register_keypaths",
        fidelity="approximate",
        reason="Paths through this type of node show positions in place of its keys.",
        fix="register the type with jax.tree_util.register_pytree_with_keys",
    ),
    *(
        fallback(_HOST + name, _ON_HOST + name, fidelity="approximate", reason=_NEWER_CALLBACKS, fix="use " + new)
        for name, new in _CALLBACKS.items()
    ),
    # Until it went, the module kept these two, which only raised.
    *(
        Patch(
            _HOST + name + ".stub",
            _ON_HOST + "replace_stub",
            after=_HOST[:-1],
            versions=">=0.4.35,<0.8",
            fidelity="approximate",
            reason=_NEWER_CALLBACKS,
            fix="use " + _CALLBACKS[name],
            symptom="jax.experimental.host_callback has been deprecated since March 2024",
        )
        for name in ("call", "id_tap")
    ),
]
