"""jit and its relatives: their options, their primitive, and what only matters inside them."""

from contextlib import contextmanager
from typing import Any, Iterator

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims._libraries.jax.shared.old_calls import now_rejected
from compat_shims.toolkit import Call, Unavailable, deliberate

_COND_PARAMETERS = ("pred", "true_operand", "true_fun", "false_operand", "false_fun")
_JIT_PRIMITIVE = ("jax.extend.core.primitives.jit_p", "jax._src.pjit.pjit_p", "jax.interpreters.xla.xla_call_p")


def _checkpoint(call: Call) -> Any:
    if "concrete" in call.kwargs:
        if call.kwargs.pop("concrete"):
            raise Unavailable("JAX cannot trace with concrete values here. Name those arguments in static_argnums=.")
        call.note("concrete=False is what JAX always does.")
    return call.proceed()


def _branches(pred: Any, true_operand: Any, true_fun: Any, false_operand: Any, false_fun: Any) -> Any:
    return pred, lambda pair: true_fun(pair[0]), lambda pair: false_fun(pair[1]), (true_operand, false_operand)


def _cond(call: Call) -> Any:
    given = dict(zip(_COND_PARAMETERS, call.args), **call.kwargs)
    is_old_form = set(given) == set(_COND_PARAMETERS) and len(call.args) + len(call.kwargs) == len(given)
    if is_old_form and callable(given["false_fun"]) and not callable(given["true_operand"]):
        call.note("Passing each branch its own operand.")
        call.args, call.kwargs = _branches(**given), {}
    return call.proceed()


def xla_computation(fun: Any, static_argnums: Any = (), *, return_shape: bool = False, **options: Any) -> Any:
    import jax

    backend = options.pop("backend", None)
    donated = options.pop("donate_argnums", ())
    refused = [name for name, value in options.items() if value]
    if refused:
        raise deliberate(NotImplementedError(f"compat_shims: jax.xla_computation cannot honour {refused[0]}= here."))
    placement = {"backend": backend} if backend else {}
    jitted = jax.jit(fun, static_argnums=static_argnums, donate_argnums=donated, keep_unused=True, **placement)

    def compute(*args: Any, **kwargs: Any) -> Any:
        computation = jitted.lower(*args, **kwargs).compiler_ir("hlo")
        return (computation, jitted.eval_shape(*args, **kwargs)) if return_shape else computation

    return compute


def tie_in(x: Any, y: Any) -> Any:
    return y


@contextmanager
def named_scope(name: str) -> Iterator[None]:
    yield


SHIMS = [
    *now_rejected("jax.checkpoint", _checkpoint, "0.11.0", "use static_argnums= for concrete=", ["concrete"]),
    *now_rejected("jax.remat", _checkpoint, "0.11.0", "use static_argnums= for concrete=", ["concrete"]),
    *now_rejected("jax.lax.cond", _cond, "0.8.2", "write cond(pred, true_fun, false_fun, *operands)", ["true_operand"]),
    fallback("jax.lax.tie_in", tie_in, fix="write y for tie_in(x, y)"),
    fallback("jax.named_scope", named_scope, fidelity="approximate", reason="The name does not show in profiles."),
    fallback(
        "jax.xla_computation",
        xla_computation,
        fidelity="approximate",
        reason="The computation comes from jit's lowering, so its names and layout differ.",
        fix="write jax.jit(f).lower(*args).compiler_ir('hlo')",
    ),
    alias("jax.extend.core.primitives.jit_p", _JIT_PRIMITIVE[1:]),
    alias("jax.extend.core.primitives.pjit_p", _JIT_PRIMITIVE),
    alias("jax.experimental.pjit.pjit_p", _JIT_PRIMITIVE),
    alias(
        "jax.interpreters.xla.xla_call_p",
        _JIT_PRIMITIVE[:2],
        fidelity="approximate",
        reason="jit's primitive has other parameters now: `jaxpr` stands where `call_jaxpr` did.",
    ),
]
