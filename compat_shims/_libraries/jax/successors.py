"""Old names whose successor is a new definition, so that the table of moved names cannot link the two."""

import sys
from typing import Tuple

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims.toolkit import release

_SUCCESSORS = {
    "jax.partial": "functools.partial",
    "jax.lax.prod": "math.prod",
    "jax.core.prod": "math.prod",
    "jax.util.prod": "math.prod",
    "jax.core.AxisName": "typing.Hashable",
    "jax.core.TypedJaxpr": "jax.core.ClosedJaxpr",
    "jax.experimental.optimizers": "jax.example_libraries.optimizers",
    "jax.experimental.stax": "jax.example_libraries.stax",
    "jax.interpreters.xla.xe": "jaxlib.xla_extension",
    "jax.interpreters.xla.xc": "jaxlib.xla_client",
    "jax.profiler.TraceContext": "jax.profiler.TraceAnnotation",
    "jax.profiler.StepTraceContext": "jax.profiler.StepTraceAnnotation",
    "jax.profiler.trace_function": "jax.profiler.annotate_function",
}


def _version_info() -> Tuple[int, ...]:
    return release(sys.modules["jax"].__version__).release[:3]


SHIMS = [
    *(alias(old, new) for old, new in _SUCCESSORS.items()),
    alias("jax._src.lib.xla_bridge", "jax._src.xla_bridge", removed="0.4.5", dates_code=False),
    fallback("jax.__version_info__", build=_version_info, added="0.3.5"),
    # `import jax` once brought these in.
    *(
        alias(name, name, fix="import " + name, reason="`import jax` no longer imports it.", dates_code=False)
        for name in ("jax.flatten_util", "jax.experimental.pjit", "jax.scipy", "jax.test_util", "jax._src")
    ),
]
