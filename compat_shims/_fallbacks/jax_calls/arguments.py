"""Old keywords and positions, put the way that JAX takes them now."""

import inspect
from typing import Any, Dict, Sequence

import jax
import numpy as np

from compat_shims.toolkit import Call, Unavailable

_OPTIONS = {
    "dot": (2, ("precision", "preferred_element_type")),
    "cholesky": (1, ("symmetrize_input",)),
    "eigh": (1, ("lower", "symmetrize_input", "sort_eigenvalues")),
    "qr": (1, ("full_matrices",)),
    "svd": (1, ("full_matrices", "compute_uv")),
    "triangular_solve": (2, ("left_side", "lower", "transpose_a", "conjugate_a", "unit_diagonal")),
}


def _by_position(call: Call, names: Sequence[str]) -> None:
    for name in names[len(call.args) :]:
        if name not in call.kwargs:
            return
        call.note("Passing the arrays by position.")
        call.args += (call.kwargs.pop(name),)


def _by_keyword(call: Call, kept: int, names: Sequence[str]) -> None:
    if kept < len(call.args) <= kept + len(names):
        call.note("Passing the options by keyword.")
        call.kwargs.update(zip(names, call.args[kept:]))
        call.args = call.args[:kept]


def options_by_position(call: Call) -> Any:
    _by_keyword(call, *_OPTIONS[call.shim.id.rpartition(".")[2]])
    return call.proceed()


def clip(call: Call) -> Any:
    _by_position(call, ["a"])
    return call.proceed()


def where(call: Call) -> Any:
    _by_position(call, ["condition", "x", "y"])
    return call.proceed()


def array(call: Call) -> Any:
    _by_keyword(call, 2, ["copy", "order", "ndmin"])
    try:
        return call.proceed()
    except ValueError as error:
        if not call.args or "None is not a valid value" not in str(error) or not call.era().is_outdated():
            raise
    call.note("Reading None as NaN.")
    values = jax.tree_util.tree_map(lambda x: np.nan if x is None else x, call.args[0], is_leaf=lambda x: x is None)
    call.args = (values, *call.args[1:])
    return call.proceed()


def sort(call: Call) -> Any:
    _by_keyword(call, 2, ["kind", "order"])
    if call.kwargs.pop("kind", None) is not None:
        call.note("JAX's sort was stable whatever the kind, and still is by default.")
    return call.proceed()


def softmax(call: Call) -> Any:
    _by_keyword(call, 3, ["initial"])
    if call.kwargs.pop("initial", None) is not None:
        call.note("initial= only chose the shift that cancels out, and is no longer needed.")
    return call.proceed()


def solve(call: Call) -> Any:
    if "sym_pos" in call.kwargs:
        call.note("Passing sym_pos= as assume_a=.")
        if call.kwargs.pop("sym_pos"):
            call.kwargs["assume_a"] = "pos"
    return call.proceed()


def checkpoint(call: Call) -> Any:
    if "concrete" in call.kwargs:
        if call.kwargs.pop("concrete"):
            raise Unavailable("JAX cannot trace with concrete values here. Name those arguments in static_argnums=.")
        call.note("concrete=False is what JAX always does.")
    return call.proceed()


def pmap(call: Call) -> Any:
    if "global_arg_shapes" in call.kwargs:
        if call.kwargs.pop("global_arg_shapes") is not None:
            raise Unavailable("global_arg_shapes= was for sharded_jit, which is gone. Use jax.jit with shardings.")
        call.note("global_arg_shapes=None is what JAX always does.")
    return call.proceed()


def pure_callback(call: Call) -> Any:
    # Left in place, the keyword would now be handed on to the callback.
    if call.kwargs.get("vmap_method") is None and call.era().precedes(call.shim.changed or ""):
        method = "legacy_vectorized" if call.kwargs.pop("vectorized", False) else "sequential"
        call.note(f"Passing vmap_method={method!r}.")
        call.kwargs["vmap_method"] = method
    return call.proceed()


def _branches(pred: Any, true_operand: Any, true_fun: Any, false_operand: Any, false_fun: Any) -> Any:
    return pred, lambda pair: true_fun(pair[0]), lambda pair: false_fun(pair[1]), (true_operand, false_operand)


def cond(call: Call) -> Any:
    try:
        given: Dict[str, Any] = inspect.signature(_branches).bind(*call.args, **call.kwargs).arguments
    except TypeError:
        given = {}
    if given and callable(given["false_fun"]) and not callable(given["true_operand"]):
        call.note("Passing each branch its own operand.")
        call.args, call.kwargs = _branches(**given), {}
    return call.proceed()
