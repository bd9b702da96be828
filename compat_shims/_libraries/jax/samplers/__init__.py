"""Distributions whose algorithm changed, so that the same key gives other numbers from the same distribution."""

from compat_shims._libraries.jax.shared.old_calls import other_result

_CODE = f"{__name__}.old_draws:"
_REASON = "Its algorithm changed: the distribution is the same, but a key gives other numbers."
_FIX = "record the results again without the shims"
_FROM_GAMMA = ("gamma", "loggamma", "beta", "dirichlet", "t", "chisquare", "f", "generalized_normal", "ball")
_FROM_UNIFORM = (
    *("uniform", "normal", "truncated_normal", "bernoulli", "categorical", "gumbel", "exponential"),
    *("laplace", "logistic", "cauchy"),
)

SHIMS = [
    *(other_result("jax.random." + name, _CODE + "from_gamma", "0.4.14", _REASON, _FIX) for name in _FROM_GAMMA),
    *(
        other_result(
            f"jax.random.{name}.bfloat16", _CODE + "bfloat16", "0.4.7", _REASON, _FIX, wraps="jax.random." + name
        )
        for name in _FROM_UNIFORM
    ),
    other_result("jax.random.randint", _CODE + "narrow_integers", "0.7.1", _REASON, _FIX),
]
