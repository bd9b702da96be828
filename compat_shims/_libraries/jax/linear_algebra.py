"""Solving, factorising and products."""

from typing import Any

from compat_shims._libraries.jax.shared.history import alias
from compat_shims._libraries.jax.shared.old_calls import (
    by_keyword,
    now_rejected,
    other_result,
    wants_old_result,
    was_allowed,
)
from compat_shims.toolkit import Call

# For functions of jax.lax: the release that made their options keywords, the number of operands, and the options.
_OPTIONS = {
    "jax.lax.dot": ("0.10.0", 2, ("precision", "preferred_element_type")),
    "jax.lax.linalg.cholesky": ("0.4.27", 1, ("symmetrize_input",)),
    "jax.lax.linalg.eigh": ("0.4.27", 1, ("lower", "symmetrize_input", "sort_eigenvalues")),
    "jax.lax.linalg.qr": ("0.4.27", 1, ("full_matrices",)),
    "jax.lax.linalg.svd": ("0.4.27", 1, ("full_matrices", "compute_uv")),
    "jax.lax.linalg.triangular_solve": (
        "0.4.27",
        2,
        ("left_side", "lower", "transpose_a", "conjugate_a", "unit_diagonal"),
    ),
}


def _options_by_position(call: Call) -> Any:
    _, operands, options = _OPTIONS[call.shim.wraps]
    by_keyword(call, operands, options)
    return call.proceed()


def _solve_positive_definite(call: Call) -> Any:
    if "sym_pos" in call.kwargs:
        call.note("Passing sym_pos= as assume_a=.")
        if call.kwargs.pop("sym_pos"):
            call.kwargs["assume_a"] = "pos"
    return call.proceed()


def _solve_for_vectors(call: Call) -> Any:
    given = dict(zip("ab", call.args), **call.kwargs)
    a, b = given.get("a"), given.get("b")
    if not 2 <= getattr(b, "ndim", 0) == getattr(a, "ndim", 0) - 1:
        return call.proceed()
    # Where b cannot be a matrix there is only the old meaning, whatever the era.
    if b.shape[-2] != a.shape[-1]:  # type: ignore[union-attr]
        call.note()
    elif not wants_old_result(call):
        return call.proceed()
    call.args, call.kwargs = (a, b[..., None]), {}  # type: ignore[index]
    return call.proceed()[..., 0]


def _cross(call: Call) -> Any:
    import jax.numpy as jnp
    import numpy as np

    try:
        return call.proceed()
    except ValueError:
        if len(call.args) != 2 or call.kwargs or not was_allowed(call):
            raise
        sizes = {np.shape(vector)[-1] for vector in call.args}
        if sizes not in ({2}, {2, 3}):
            raise
    call.note("Taking plane vectors to have a zero third component.")
    vectors = map(jnp.asarray, call.args)
    call.args = tuple(jnp.pad(each, [(0, 0)] * (each.ndim - 1) + [(0, 3 - each.shape[-1])]) for each in vectors)
    return call.proceed()[..., 2] if sizes == {2} else call.proceed()


SHIMS = [
    *(
        entry
        for name, (changed, _, _) in _OPTIONS.items()
        for entry in now_rejected(name, _options_by_position, changed, "pass the options by keyword")
    ),
    *now_rejected("jax.scipy.linalg.solve", _solve_positive_definite, "0.4.21", "write assume_a='pos'", ["sym_pos"]),
    other_result(
        "jax.numpy.linalg.solve",
        _solve_for_vectors,
        "0.5.0",
        "A b with one axis fewer than a was a batch of vectors, and is now a matrix.",
        "write solve(a, b[..., None])[..., 0]",
    ),
    *now_rejected("jax.numpy.cross", _cross, "0.12.0", "write a[0] * b[1] - a[1] * b[0] for plane vectors"),
    alias("jax.scipy.linalg.tril", "jax.numpy.tril"),
    alias("jax.scipy.linalg.triu", "jax.numpy.triu"),
]
