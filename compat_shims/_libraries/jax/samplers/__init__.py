"""Distributions whose algorithm changed, so that the same key gives other numbers from the same distribution."""

import sys

from compat_shims._libraries.jax.shared.old_calls import other_result
from compat_shims.shim import Patch
from compat_shims.toolkit import Change

_CODE = f"{__name__}.old_draws:"
_REASON = "Its algorithm changed: the distribution is the same, but a key gives other numbers."
_FIX = "record the results again without the shims"
_FROM_GAMMA = ("gamma", "loggamma", "beta", "dirichlet", "t", "chisquare", "f", "generalized_normal", "ball")
_FROM_UNIFORM = (
    *("uniform", "normal", "truncated_normal", "bernoulli", "categorical", "gumbel", "exponential"),
    *("laplace", "logistic", "cauchy"),
)


def _through_the_public_samplers(change: Change) -> None:
    """JAX's initializers call the same functions under private names, which are not wrapped."""
    initializers, public = sys.modules["jax._src.nn.initializers"], sys.modules["jax.random"]
    if initializers.random is not public:
        change.set(initializers, "random", public)


SHIMS = [
    Patch(
        "jax.nn.initializers.bfloat16",
        _through_the_public_samplers,
        per_file=True,
        written_before="0.4.7",
        versions=">=0.4.7",
        reason=_REASON,
        fix=_FIX,
    ),
    *(other_result("jax.random." + name, _CODE + "from_gamma", "0.4.14", _REASON, _FIX) for name in _FROM_GAMMA),
    *(
        other_result(
            f"jax.random.{name}.bfloat16", _CODE + "bfloat16", "0.4.7", _REASON, _FIX, wraps="jax.random." + name
        )
        for name in _FROM_UNIFORM
    ),
    other_result("jax.random.randint", _CODE + "narrow_integers", "0.7.1", _REASON, _FIX),
]
