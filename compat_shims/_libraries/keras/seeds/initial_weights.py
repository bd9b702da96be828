"""The values that a random initializer gave."""

import math
from functools import partial
from typing import Any, Callable, Optional, Tuple

import keras
import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.seeds import schemes
from compat_shims._libraries.keras.seeds.streams import Stream, between
from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import Call, argument, is_running

Shape = Tuple[int, ...]
# Gives a standard "uniform", "normal" or "truncated_normal" sample of a shape.
Draw = Callable[[str, Shape], Any]

# What is left of a normal distribution's deviation when it is cut off at two.
_TRUNCATED_DEVIATION = 0.87962566103423978
_BY_POSITION = (
    "tf.keras 1 seeded an initializer by its position in the graph. One without seed= gives the same values in each "
    "run here, but not those."
)
_AS_2_2 = "These are the draws of Keras 2.2.4, and an earlier Keras may have made others."
_SIGNS = "An orthogonal matrix has its old vectors, but NumPy's build of LAPACK chooses the sign of each."


def initialize(call: Call) -> Any:
    initializer = call.instance
    seed = internals.init_seed(initializer) if is_running("keras", ">=3") else initializer.seed
    scheme = schemes.current(seed)
    dtype = tf.as_dtype(argument(call, 1, "dtype") or keras.backend.floatx())
    if scheme is None or not dtype.is_floating or not call.kwargs.keys() <= {"shape", "dtype"}:
        return call.proceed()
    if seed is not None and (scheme not in schemes.IN_A_GRAPH or not isinstance(seed, (int, np.integer))):
        return call.proceed()
    if scheme == schemes.TF_KERAS_1 and seed is None and schemes.tensorflow_seed() is None:
        return call.proceed()
    shape = tuple(int(size) for size in argument(call, 0, "shape"))
    is_orthogonal = isinstance(initializer, keras.initializers.Orthogonal)
    if is_orthogonal and len(shape) < 2:
        return call.proceed()

    because = schemes.caller().because()
    if scheme == schemes.STANDALONE and schemes.caller().era.precedes("2.2"):
        call.note(_AS_2_2, because=because, fidelity="approximate")
    if scheme == schemes.TF_KERAS_1 and seed is None:
        call.note(_BY_POSITION, because=because, fidelity="approximate")
    elif scheme == schemes.STANDALONE and is_orthogonal:
        call.note(_SIGNS, because=because, fidelity="approximate")
    else:
        call.note(f"Drawing as {scheme} did.", because=because)
    if scheme == schemes.TF_KERAS_2_10:
        if not vars(initializer).get("_has_old_seed"):
            vars(initializer).update(seed=schemes.python_seed(), _has_old_seed=True)
        return call.proceed()
    if scheme == schemes.STANDALONE and is_orthogonal:
        return tf.constant(initializer.gain * _orthogonal_from_numpy(shape, seed), dtype)
    if scheme == schemes.STANDALONE and seed is None:
        seed = schemes.numpy_seed()
    return _values(initializer, shape, partial(_first_sample, seed, dtype), scheme)


def _first_sample(seed: Optional[int], dtype: Any, kind: str, shape: Shape) -> Any:
    """What a new operation with this seed gives at its first run. Eagerly, one with a used seed would carry on."""
    if seed is None or not tf.compat.v1.executing_eagerly_outside_functions():
        return getattr(tf.random, kind)(shape, dtype=dtype, seed=seed)
    return Stream(seed).first(kind, shape, dtype)


def _values(initializer: Any, shape: Shape, draw: Draw, scheme: str) -> Any:
    kinds = keras.initializers
    if isinstance(initializer, kinds.Orthogonal):
        return initializer.gain * _orthogonal(shape, draw)
    if isinstance(initializer, kinds.RandomUniform):
        return between(initializer.minval, initializer.maxval, draw("uniform", shape))
    if not isinstance(initializer, kinds.VarianceScaling):
        kind = "truncated_normal" if isinstance(initializer, kinds.TruncatedNormal) else "normal"
        return draw(kind, shape) * initializer.stddev + initializer.mean
    variance = initializer.scale / max(1.0, _fan(shape, initializer.mode, scheme))
    if initializer.distribution == "uniform":
        limit = math.sqrt(3 * variance)
        return between(-limit, limit, draw("uniform", shape))
    if initializer.distribution == "untruncated_normal":
        return draw("normal", shape) * math.sqrt(variance)
    return draw("truncated_normal", shape) * (math.sqrt(variance) / _TRUNCATED_DEVIATION)


def _fan(shape: Shape, mode: str, scheme: str) -> float:
    if scheme == schemes.STANDALONE and not 2 <= len(shape) <= 5:
        return math.sqrt(np.prod(shape))
    if len(shape) < 2:
        return float(np.prod(shape))
    sides = {"fan_in": shape[-2], "fan_out": shape[-1], "fan_avg": (shape[-2] + shape[-1]) / 2}
    return float(sides[mode] * np.prod(shape[:-2]))


def _orthogonal(shape: Shape, draw: Draw) -> Any:
    rows, columns = int(np.prod(shape[:-1])), shape[-1]
    basis, triangle = tf.linalg.qr(draw("normal", (max(rows, columns), min(rows, columns))))
    basis *= tf.sign(tf.linalg.diag_part(triangle))
    return tf.reshape(tf.transpose(basis) if rows < columns else basis, shape)


def _orthogonal_from_numpy(shape: Shape, seed: Optional[int]) -> Any:
    generator: Any = np.random
    if seed is not None and schemes.caller().era.follows("2.3"):
        generator = np.random.RandomState(seed)
    elif seed is not None:
        # All later draws of the program came from this seed.
        np.random.seed(seed)
    matrix = generator.normal(size=(int(np.prod(shape[:-1])), shape[-1]))
    left, _, right = np.linalg.svd(matrix, full_matrices=False)
    return (left if left.shape == matrix.shape else right).reshape(shape)
