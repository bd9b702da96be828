# stack: hk10-jax03
# reference: none
# fails: Traceback
# needs: dm-haiku==0.0.15
"""This Haiku looks for a type of jitted function that this JAX does not have yet."""
import haiku as hk
import jax
import pytest

assert hk.transform(lambda x: x + 1).apply({}, None, 1) == 2
with pytest.raises(ValueError, match="already jit"):
    hk.transform(jax.jit(lambda x: x))
