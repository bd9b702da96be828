"""Old names whose successor is a new definition, so that the table of moved names cannot link the two."""

from compat_shims._libraries.jax._history import alias

_JIT_PRIMITIVE = ("jax.extend.core.primitives.jit_p", "jax._src.pjit.pjit_p", "jax.interpreters.xla.xla_call_p")
_SUCCESSORS = {
    "jax.tree_multimap": "jax.tree_util.tree_map",
    "jax.tree_util.tree_multimap": "jax.tree_util.tree_map",
    "jax.tree_util.AttributeKeyPathEntry": "jax.tree_util.GetAttrKey",
    "jax.tree_util.GetitemKeyPathEntry": "jax.tree_util.DictKey",
    "jax.partial": "functools.partial",
    "jax.lax.prod": "math.prod",
    "jax.core.prod": "math.prod",
    "jax.util.prod": "math.prod",
    "jax.lax.zeros_like_array": "jax.numpy.zeros_like",
    "jax.numpy.fix": "jax.numpy.trunc",
    "jax.numpy.trapz": ("jax.numpy.trapezoid", "jax.scipy.integrate.trapezoid"),
    "jax.scipy.linalg.tril": "jax.numpy.tril",
    "jax.scipy.linalg.triu": "jax.numpy.triu",
    "jax.ops.index": "jax.numpy.s_",
    "jax.core.AxisName": "typing.Hashable",
    "jax.core.TypedJaxpr": "jax.core.ClosedJaxpr",
    "jax.experimental.enable_x64": "jax.enable_x64",
    "jax.experimental.optimizers": "jax.example_libraries.optimizers",
    "jax.experimental.stax": "jax.example_libraries.stax",
    "jax.experimental.maps.mesh": "jax.sharding.Mesh",
    "jax.experimental.with_sharding_constraint": "jax.lax.with_sharding_constraint",
    "jax.experimental.pjit.pjit_p": _JIT_PRIMITIVE,
    "jax.extend.core.primitives.pjit_p": _JIT_PRIMITIVE,
    "jax.interpreters.xla.xe": "jaxlib.xla_extension",
    "jax.interpreters.xla.xc": "jaxlib.xla_client",
    "jax.profiler.TraceContext": "jax.profiler.TraceAnnotation",
    "jax.profiler.StepTraceContext": "jax.profiler.StepTraceAnnotation",
    "jax.profiler.trace_function": "jax.profiler.annotate_function",
    "jax.sharding.use_mesh": "jax.set_mesh",
}
_PRIVATE_MODULES = {
    "jax._src.prng": ("jax._src.random.prng", "0.10.2"),
    "jax._src.lib.xla_bridge": ("jax._src.xla_bridge", "0.4.5"),
}

SHIMS = [
    *(alias(old, new) for old, new in _SUCCESSORS.items()),
    *(alias(old, new, removed=at, dates_code=False) for old, (new, at) in _PRIVATE_MODULES.items()),
    alias(
        "jax.interpreters.xla.xla_call_p",
        _JIT_PRIMITIVE[:2],
        fidelity="approximate",
        reason="jit's primitive has other parameters now: `jaxpr` stands where `call_jaxpr` did.",
    ),
    alias(
        "jax.interpreters.partial_eval.trace_to_jaxpr",
        "jax.interpreters.partial_eval.trace_to_jaxpr_nounits",
        fidelity="approximate",
        reason="The jaxpr has only the unknown inputs and outputs, with no units in place of the known ones.",
    ),
    # `import jax` once brought these in.
    *(
        alias(name, name, fix="import " + name, reason="`import jax` no longer imports it.", dates_code=False)
        for name in ("jax.flatten_util", "jax.experimental.pjit", "jax.scipy", "jax.test_util", "jax._src")
    ),
]
