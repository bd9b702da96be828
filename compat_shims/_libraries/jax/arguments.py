"""Calls that JAX used to accept and now rejects."""

from typing import Any, List, Sequence

from compat_shims.shim import Adapt, Clue

_CALLS = ".jax_calls.arguments:"
_INPUTS = ".jax_calls.inputs:"
_PJIT = {"in_axis_resources": "in_shardings", "out_axis_resources": "out_shardings"}
_QUANTILES = ("quantile", "nanquantile", "percentile", "nanpercentile")
_RENAMED = [
    ("jax.numpy.reshape", "0.6.0", {"newshape": "shape"}),
    ("jax.experimental.pjit.pjit", "0.4.14", _PJIT),
    ("jax.lax.with_sharding_constraint", "0.4.11", {"axis_resources": "shardings"}),
    *(("jax.numpy." + name, "0.8.0", {"interpolation": "method"}) for name in _QUANTILES),
]
# The release from which each function wants arrays where it took lists.
_NO_LISTS = {
    "0.2.10": "pad ravel repeat reshape",
    "0.2.24": "take take_along_axis",
    "0.3.2": "broadcast_to broadcast_arrays",
    "0.3.24": "gradient linalg.norm linalg.inv linalg.det",
    "0.4.27": "inner outer kron",
    "0.10.0": "hstack vstack dstack column_stack atleast_1d atleast_2d atleast_3d",
}
_MASKED = "sum prod mean var std max min all any nansum nanmean"


def _adapted(name: str, use: str, changed: str, fix: str, keywords: Sequence[str] = (), **common: Any) -> List[Any]:
    """The shim, and the keywords as evidence, since only a program with old code gets its functions wrapped."""
    shim = Adapt(name, use, changed=changed, fix=fix, keywords=keywords, for_old_code=True, **common)
    return [shim, *(Clue("jax", before=changed, name=name, keyword=keyword) for keyword in keywords)]


SHIMS = [
    *(Adapt(name, renamed=renamed, changed=changed, for_old_code=True) for name, changed, renamed in _RENAMED),
    *_adapted(
        "jax.numpy.clip",
        _CALLS + "clip",
        "0.10.0",
        "pass the array by position",
        ["a"],
        renamed={"a_min": "min", "a_max": "max"},
    ),
    *_adapted("jax.numpy.where", _CALLS + "where", "0.4.27", "pass them by position", ["condition", "x", "y"]),
    *_adapted("jax.numpy.array", _CALLS + "array", "0.6.0", "write jnp.nan for None, and copy= by keyword"),
    *_adapted("jax.numpy.sort", _CALLS + "sort", "0.4.28", "write stable=True", ["kind"]),
    *_adapted("jax.numpy.argsort", _CALLS + "sort", "0.4.28", "write stable=True", ["kind"]),
    *_adapted("jax.nn.softmax", _CALLS + "softmax", "0.4.36", "remove initial=", ["initial"]),
    *_adapted("jax.nn.log_softmax", _CALLS + "softmax", "0.4.36", "remove initial=", ["initial"]),
    *_adapted("jax.scipy.linalg.solve", _CALLS + "solve", "0.4.21", "write assume_a='pos'", ["sym_pos"]),
    *_adapted("jax.checkpoint", _CALLS + "checkpoint", "0.11.0", "use static_argnums= for concrete=", ["concrete"]),
    *_adapted("jax.remat", _CALLS + "checkpoint", "0.11.0", "use static_argnums= for concrete=", ["concrete"]),
    *_adapted("jax.pmap", _CALLS + "pmap", "0.10.0", "remove global_arg_shapes=", ["global_arg_shapes"]),
    *_adapted("jax.pure_callback", _CALLS + "pure_callback", "0.6.0", "pass vmap_method=", ["vectorized"]),
    *_adapted(
        "jax.lax.cond",
        _CALLS + "cond",
        "0.8.2",
        "write cond(pred, true_fun, false_fun, *operands)",
        ["true_operand"],
    ),
    *(
        entry
        for name, changed in (
            ("jax.lax.dot", "0.10.0"),
            ("jax.lax.linalg.cholesky", "0.4.27"),
            ("jax.lax.linalg.eigh", "0.4.27"),
            ("jax.lax.linalg.qr", "0.4.27"),
            ("jax.lax.linalg.svd", "0.4.27"),
            ("jax.lax.linalg.triangular_solve", "0.4.27"),
        )
        for entry in _adapted(name, _CALLS + "options_by_position", changed, "pass the options by keyword")
    ),
    *(
        entry
        for changed, names in _NO_LISTS.items()
        for name in names.split()
        for entry in _adapted("jax.numpy." + name, _INPUTS + "lists", changed, "convert lists with jnp.array")
    ),
    *(
        entry
        for name in _MASKED.split()
        for entry in _adapted("jax.numpy." + name, _INPUTS + "mask", "0.8.0", "pass a boolean array as where=")
    ),
    *_adapted("jax.numpy.cross", _INPUTS + "cross", "0.12.0", "write a[0] * b[1] - a[1] * b[0] for plane vectors"),
    *(
        entry
        for name in ("jax.tree_util.tree_map", "jax.tree.map")
        for entry in _adapted(name, _INPUTS + "tree_map", "0.4.34", "pass is_leaf=lambda x: x is None")
    ),
    *(
        entry
        for method in ("__float__", "__int__", "__complex__")
        for entry in _adapted(
            "jax._src.array.ArrayImpl." + method,
            _INPUTS + "scalar",
            "0.4.25",
            "write x.item()",
            symptom="Only scalar arrays can be converted to Python scalars",
        )
    ),
]
