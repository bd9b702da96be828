"""The parts of a layer that are called on a shape or on one tensor."""

from functools import partial

import numpy as np
from home import keras
from measuring import constant, digest, evaluated, pattern, spread

CHOICES = {
    "value": [0.3],
    "gain": [2.0],
    "mean": [0.5],
    "stddev": [0.3],
    "minval": [-0.5],
    "maxval": [0.5],
    "scale": [3.0],
    "mode": ["fan_out", "fan_avg", "columns"],
    "distribution": ["normal", "uniform", "truncated_normal", "untruncated_normal"],
    "seed": [7],
    "dtype": ["float64"],
    "alpha": [0.3],
    "max_value": [0.8],
    "min_value": [0.9],
    "threshold": [0.5],
    "rate": [0.5],
    "axis": [1],
    **dict.fromkeys(("l", "l1", "l2", "factor"), [0.3]),
}
_NOT_PARTS = ("get", "Initializer", "Regularizer", "Constraint", "Layer")
_SHAPES = {"matrix": (100, 160), "kernel": (3, 3, 30, 50), "vector": (8000,)}


def _cases(case, thing):
    if thing.kind in _NOT_PARTS or "serialize" in thing.kind:
        return
    yield "default", partial(case, thing, {})
    for variant, arguments in () if thing.is_alias else thing.variants(CHOICES):
        yield variant, partial(case, thing, arguments)


def _copied(module, part):
    return module.deserialize(module.serialize(part))


def _of_layer(kind, name):
    return getattr(keras.layers.Dense(1, **{"kernel_" + kind: name}), "kernel_" + kind)


def _initializer(thing, arguments):
    def drawn(initializer, shape="matrix"):
        # Keras 2.2 repeated an identity along the long side.
        is_identity = (thing.kind, shape) == ("Identity", "matrix")
        return spread(initializer((80, 160) if is_identity else _SHAPES[shape]), with_tail=True)

    for shape in ["matrix"] if thing.is_alias or arguments else _SHAPES:
        yield shape, partial(drawn, thing.by_keyword(arguments), shape)
    if arguments:
        yield "positional", lambda: drawn(thing.by_position(arguments))
        yield "reloaded", lambda: drawn(_copied(keras.initializers, thing.by_keyword(arguments)))
    else:
        yield "by name", lambda: drawn(_of_layer("initializer", thing.last))


def _activation(thing, arguments):
    values = constant(4 * pattern((2, 3, 4)))
    yield "value", lambda: digest(thing.by_keyword(arguments, values))
    if arguments:
        yield "positional", lambda: digest(thing.by_position(arguments, values))
    else:
        yield "by name", lambda: digest(keras.layers.Activation(thing.last)(values))


def _of_weights(module, shape, thing, arguments):
    def value(part):
        return digest(np.squeeze(evaluated(part(constant(pattern(shape))))))

    yield "value", lambda: value(thing.by_keyword(arguments))
    if arguments:
        yield "positional", lambda: value(thing.by_position(arguments))
        yield "reloaded", lambda: value(_copied(getattr(keras, module), thing.by_keyword(arguments)))
    else:
        yield "by name", lambda: value(_of_layer(module[:-1], thing.last))


initializers = partial(_cases, _initializer)
activations = partial(_cases, _activation)
regularizers = partial(_cases, partial(_of_weights, "regularizers", (3, 4)))
constraints = partial(_cases, partial(_of_weights, "constraints", (3, 3, 2, 2)))
