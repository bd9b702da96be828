"""Names of recent JAX, for code that runs on an older one."""

from compat_shims._libraries.jax._history import alias, dates, fallback
from compat_shims.shim import Clue, Meaning, Namespace

_NEWER = ".jax_names.newer:"
_TREE = "all flatten leaves map reduce structure transpose unflatten flatten_with_path leaves_with_path map_with_path"
_EARLIER = {
    **{"jax.tree." + name: "jax.tree_util.tree_" + name for name in _TREE.split()},
    "jax.Array": "jax.numpy.ndarray",
    "jax.Device": "jaxlib.xla_client.Device",
    "jax.enable_x64": "jax.experimental.enable_x64",
    "jax.extend.core.primitives.jit_p": ("jax._src.pjit.pjit_p", "jax.interpreters.xla.xla_call_p"),
    "jax.numpy.trapezoid": "jax.numpy.trapz",
    "jax.numpy.concat": "jax.numpy.concatenate",
    "jax.numpy.permute_dims": "jax.numpy.transpose",
    "jax.numpy.pow": "jax.numpy.power",
    "jax.numpy.bool": "jax.numpy.bool_",
    **{"jax.numpy.a" + name: "jax.numpy.arc" + name for name in "cos cosh sin sinh tan tan2 tanh".split()},
}
_SUPPLIED = (
    "jax.block_until_ready",
    "jax.dtypes.prng_key",
    "jax.numpy.astype",
    "jax.numpy.matrix_transpose",
    "jax.numpy.unstack",
    "jax.random.clone",
    "jax.random.default_prng_impl",
    "jax.random.key_data",
    "jax.shard_map",
    "jax.typeof",
    "jax.typing.ArrayLike",
    "jax.typing.DTypeLike",
)
_RAW_KEYS = "This JAX has no typed keys, so a key is an array of uint32 with one more axis. It draws the same numbers."

SHIMS = [
    *(Namespace(name, **dates(name)) for name in ("jax.tree", "jax.typing")),
    *(alias(new, old) for new, old in _EARLIER.items()),
    alias(
        "jax.random.default_prng_impl",
        ("jax._src.random.core.default_prng_impl", "jax._src.random.default_prng_impl"),
        fix="look at jax.random.key_data(jax.random.key(0))",
    ),
    *(fallback(name, _NEWER + name.rpartition(".")[2]) for name in _SUPPLIED),
    fallback("jax.__version_info__", build=_NEWER + "version_info", added="0.3.5"),
    fallback("jax.random.key", _NEWER + "key", fidelity="approximate", reason=_RAW_KEYS),
    fallback("jax.random.wrap_key_data", _NEWER + "wrap_key_data", fidelity="approximate", reason=_RAW_KEYS),
    fallback(
        "jax.named_scope",
        _NEWER + "named_scope",
        fidelity="approximate",
        reason="The name does not show in profiles.",
    ),
    *(Clue("jax", since="0.4.27", name="jax.numpy.clip", keyword=keyword) for keyword in ("min", "max")),
    Meaning(
        "jax.numpy.clip",
        _NEWER + "clip",
        changed="0.4.27",
        for_newer_code=True,
        reason="Its bounds were called a_min and a_max.",
        fix='pip install "jax>=0.4.27"',
        symptom="unexpected keyword argument 'min'",
    ),
]
