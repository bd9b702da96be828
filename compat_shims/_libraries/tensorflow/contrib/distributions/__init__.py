"""`tf.contrib.distributions`."""

from compat_shims._libraries.tensorflow.contrib.rows import V1, moved, written

_IN_CORE = """
    Bernoulli Beta Categorical Dirichlet DirichletMultinomial Distribution Exponential FULLY_REPARAMETERIZED Gamma
    Laplace Multinomial NOT_REPARAMETERIZED Normal RegisterKL ReparameterizationType StudentT Uniform kl_divergence
"""
_UTILITIES = """
    fill_triangular fill_triangular_inverse matrix_diag_transform reduce_weighted_logsumexp softplus_inverse tridiag
"""
_INSIDE = "tf.python.ops.distributions."
_PROBABILITY = "use tensorflow_probability"

ROWS = [
    *moved("distributions", V1 + ".distributions", _IN_CORE),
    *moved("distributions", _INSIDE + "util", _UTILITIES),
    *moved("distributions", _INSIDE + "normal", "NormalWithSoftplusScale"),
    *moved("distributions", _INSIDE + "beta", "BetaWithSoftplusConcentration"),
    *moved("distributions", _INSIDE + "exponential", "ExponentialWithSoftplusRate"),
    *moved("distributions", _INSIDE + "gamma", "GammaWithSoftplusConcentrationRate"),
    *moved("distributions", _INSIDE + "laplace", "LaplaceWithSoftplusScale"),
    *moved("distributions", _INSIDE + "student_t", "StudentTWithAbsDfSoftplusScale"),
    *written("distributions", f"{__name__}.diagonal_normal", "MultivariateNormalDiag", _PROBABILITY),
    *written("distributions", f"{__name__}.one_hot", "OneHotCategorical RelaxedOneHotCategorical", _PROBABILITY),
    *written("distributions", f"{__name__}.percentile", "percentile", _PROBABILITY),
]
