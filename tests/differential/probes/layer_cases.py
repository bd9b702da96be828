"""Each layer in a model of its own."""

from functools import partial

import numpy as np
import tensorflow as tf
from home import HAS_ARCHIVES, keras
from layer_recipes import RECIPES, TOGETHER
from measuring import (
    BATCH,
    Score,
    Shift,
    ShowMask,
    digest,
    digest_together,
    fill,
    listed,
    pattern,
    reloaded,
    single,
    spread,
    uncounted,
    with_gaps,
)

WIDE = {"units": 32, "filters": 32, "output_dim": 32, "input_dim": 40, "key_dim": 16}
DRAWS = 400
MASKED_BY_VALUE = ("GroupNormalization", "Softmax")


def cases(thing):
    recipe = RECIPES.get(thing.kind)
    if recipe is None:
        return
    if thing.is_alias:
        yield "default", partial(_alias, thing, recipe)
        return
    is_float = isinstance(recipe.inputs[0], tuple)
    yield "default", partial(_whole, thing, recipe, {}, is_saved=True)
    if thing.taken(TOGETHER):
        yield "keywords", partial(_whole, thing, recipe, thing.taken(TOGETHER), is_saved=True)
    if is_float:
        yield "masked", partial(_whole, thing, recipe, {}, is_masked=True)
    if any(name.endswith(("_initializer", "init", "layer", "cell", "cells")) for name in thing.parameters):
        yield "wide", partial(_initial_scale, thing, recipe)
    if recipe.noise == "rows":
        yield "training", partial(_noise, thing, recipe)
    for variant, arguments in thing.variants(recipe.choices):
        yield variant, partial(_one_argument, thing, recipe, arguments)
    for variant, arguments in recipe.more.items():
        yield variant, partial(_whole, thing, recipe, arguments)
        if is_float and ("return_sequences" in arguments or {"layer", "cell", "causal"} & set(arguments)):
            yield variant + ",masked", partial(_whole, thing, recipe, arguments, is_masked=True)
    if is_float and recipe.mode == "list" and {"mask", "training"} & set(thing.call_parameters):
        yield "called", partial(_called, thing, recipe)


class Bench:
    """The layer between inputs that can be trained and outputs that show their masks."""

    def __init__(self, thing, recipe, arguments, arrays=None, is_masked=False, is_trained=False, call=None):
        self.arrays = arrays or recipe.arrays()
        if is_masked:
            self.arrays = [with_gaps(each, place) for place, each in enumerate(self.arrays)]
        self.inputs = [_input(each, arguments.get("stateful")) for each in self.arrays]
        self.shifts = [Shift() for each in self.arrays if is_trained and each.dtype.kind == "f"]
        tensors = [shift(each) for shift, each in zip(self.shifts, self.inputs)] or self.inputs
        tensors = [keras.layers.Masking()(each) for each in tensors] if is_masked else tensors
        arguments = {**recipe.required, **arguments, "name": "probe"}
        if recipe.mode == "function":
            self.layer, self.outputs = None, [thing.by_position(arguments, tensors)]
            return
        self.layer = thing.by_keyword(arguments)
        if recipe.mode == "cell":
            self.layer = keras.layers.RNN(self.layer, return_sequences=True, name="outer")
        if recipe.adapt and "mean" not in arguments:
            self.layer.adapt(self.arrays[0][1:])
        given = {"apart": tensors, "tuple": [tuple(tensors)]}.get(recipe.mode, [single(tensors)])
        self.outputs = listed(call(self.layer, *given) if call else self.layer(*given))
        self.initial = self.layer.get_weights()
        if not recipe.adapt:
            fill(self.layer)

    def model(self, outputs=None):
        return keras.Model(single(self.inputs), single(outputs or self.outputs))

    def predicted(self, model=None):
        return listed((model or self.model()).predict_on_batch(single(self.arrays)))


def _input(array, has_batch_size):
    dtype = "string" if array.dtype.kind == "O" else array.dtype.name
    size = {"batch_shape": array.shape} if has_batch_size else {"shape": array.shape[1:]}
    return keras.Input(dtype=dtype, **size)


def _alias(thing, recipe):
    yield "output", lambda: digest(Bench(thing, recipe, {}).predicted())


def _one_argument(thing, recipe, arguments):
    if recipe.mode != "function":
        yield "positional", lambda: thing.misread_by_position({**recipe.required, **arguments})
    if recipe.noise == "rows" and "certain" in recipe.more and {"fill_mode", "interpolation"} & set(arguments):
        bench = Bench(thing, recipe, {**recipe.more["certain"], **arguments}, call=_in_training)
    else:
        bench = Bench(thing, recipe, arguments)
    model = bench.model()
    if arguments.get("stateful"):
        bench.predicted(model)
    yield "output", lambda: digest(bench.predicted(model))


def _whole(thing, recipe, arguments, is_masked=False, is_saved=False):
    bench = Bench(thing, recipe, arguments, is_masked=is_masked, is_trained=True)
    layer, count = bench.layer, len(bench.outputs)
    shows_masks = is_masked or thing.kind in ("Embedding", "Masking")
    model = bench.model(bench.outputs + [ShowMask()(each) for each in bench.outputs if shows_masks])
    predicted = bench.predicted(model)
    yield "output", lambda: digest(predicted[:count])
    if shows_masks:
        yield "mask", lambda: digest(predicted[count:])
    if is_saved:
        ending = ".keras" if arguments and HAS_ARCHIVES else ".h5"
        yield "reloaded", lambda: digest(bench.predicted(reloaded(model, ending))[:count])
        yield "shape", lambda: " ".join(str(tuple(keras.backend.int_shape(each))[1:]) for each in bench.outputs)
    if is_saved and layer is not None:
        yield "positional", lambda: thing.misread_by_position({**recipe.required, **arguments})
        # Keras 1's init= is left at its random default.
        if arguments and "init" not in thing.parameters:
            yield "initial", lambda: digest_together(bench.initial)
        elif layer.weights and not arguments:
            yield "weights", lambda: " ".join("x".join(map(str, np.shape(each))) for each in layer.get_weights())
            yield "names", lambda: " ".join([uncounted(each.name) for each in layer.weights])
            yield "trainable", lambda: len(layer.trainable_weights)
    is_random = recipe.noise and arguments is not recipe.more.get("certain")
    if model.trainable_weights and not is_random and predicted[0].dtype.kind == "f":
        yield from _step(bench)


def _step(bench):
    model = bench.model([Score()(single(bench.outputs))])
    model.compile(keras.optimizers.SGD(1.0), lambda y_true, y_pred: tf.reduce_mean(y_pred, -1))
    losses = []

    def train():
        losses.append(model.train_on_batch(single(bench.arrays), np.zeros((BATCH, 1), "float32")))
        return digest(losses[0])

    yield "loss", train
    if not losses:
        return
    if bench.shifts:
        yield "gradient", lambda: digest_together([each.get_weights()[0] for each in bench.shifts])
    if bench.layer is not None and bench.layer.weights:
        yield "step", lambda: digest_together(bench.layer.get_weights())


def _initial_scale(thing, recipe):
    arrays = [pattern((1, *each[:-1], 32)) if isinstance(each, tuple) else each for each in recipe.inputs]
    bench = Bench(thing, recipe, thing.taken(WIDE), arrays)
    yield "scale", lambda: [spread(each) for each in bench.initial]


def _in_training(layer, inputs):
    return layer(inputs, training=True)


def _noise(thing, recipe):
    """Many copies of one sample. Two sums of each show how large the noise is, and along which axes it is shared."""
    bench = Bench(thing, recipe, {}, [np.repeat(recipe.arrays()[0][:1] + 2, DRAWS, 0)], call=_in_training)
    rows = bench.predicted()[0].reshape(DRAWS, -1)
    yield "noise", lambda: [spread(rows.mean(1)), spread(rows @ pattern(rows.shape[1:]))]


def _called(thing, recipe):
    """With a mask and a mode that are given, and do not come with the input."""
    arrays = [with_gaps(each, place) for place, each in enumerate(recipe.arrays())]
    order = list(thing.call_parameters)[1:]

    def given(inputs):
        if thing.kind in MASKED_BY_VALUE:
            kept = keras.layers.Lambda(lambda x: tf.greater(tf.abs(x), 0.5))
        else:
            kept = keras.layers.Lambda(lambda x: tf.reduce_any(tf.not_equal(x, 0.0), -1), lambda shape: shape[:-1])
        values = {"training": False, "mask": single([kept(each) for each in listed(inputs)])}
        return {name: values[name] for name in order if name in values}

    def by_keyword(layer, inputs):
        return layer(inputs, **given(inputs))

    def by_position(layer, inputs):
        return layer(inputs, *given(inputs).values())

    yield "by keyword", lambda: digest(Bench(thing, recipe, {}, arrays, call=by_keyword).predicted())
    # A recurrent layer's `__call__` has another order than its `call`.
    if "initial_state" not in order:
        yield "by position", lambda: digest(Bench(thing, recipe, {}, arrays, call=by_position).predicted())
