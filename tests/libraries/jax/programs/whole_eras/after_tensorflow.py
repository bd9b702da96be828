# stack: today
# reference: none
# fails: has no attribute 'tree_multimap'
"""TensorFlow imports JAX for itself. A helper that then uses JAX still gets old names and old seeds."""
import os
import sys

import tensorflow  # noqa: F401
from numpy.testing import assert_allclose as close

# Naming the package in this file would wake it.
state = sys.modules.get("compat_shims._engine.process.state")
assert state is None or [library.title for library in state.session.sleeping] == ["JAX"]
sys.path.insert(0, os.path.abspath("data"))
import helper_of_2021  # noqa: E402

# From JAX 0.4.23.
close(helper_of_2021.DRAW, [0.9276282, 0.9526105, 0.7821205], 1e-5)
assert helper_of_2021.SUMS == {"a": 3}
