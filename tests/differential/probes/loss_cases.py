"""Each loss, called directly and compiled."""

import re
from functools import partial

from measuring import constant, digest, reloaded
from predictions import ROW_WEIGHTS, STEP_WEIGHTS, Echo, kind_of, pair

CHOICES = {
    "label_smoothing": [0.2],
    "axis": [0],
    "reduction": ["none", "sum"],
    "delta": [0.4],
    "alpha": [0.6],
    "gamma": [1.0],
    "ignore_class": [1],
    "k": [2],
    "threshold": [0.6],
    "name": ["given"],
}
_LAST_LAYERS = {"binary": "sigmoid", "categorical": "softmax", "sparse": "softmax"}


def is_function(thing):
    return list(thing.parameters)[:2] == ["y_true", "y_pred"]


def cases(thing):
    if not is_function(thing) and ("reduction" not in thing.parameters or thing.kind == "Loss"):
        return
    yield "default", partial(called, thing, {})
    if is_function(thing):
        yield "by name", partial(_compiled, thing, lambda: thing.last, is_saved=not thing.is_alias)
    if thing.is_alias:
        return
    make = thing.get if is_function(thing) else partial(thing.by_keyword, {})
    if not is_function(thing):
        yield "compiled", partial(_compiled, thing, make, is_saved=True)
    yield "weighted", partial(_compiled, thing, make, weights=ROW_WEIGHTS)
    yield "masked", partial(_compiled, thing, make, is_masked=True)
    yield "masked,weighted", partial(_compiled, thing, make, weights=STEP_WEIGHTS, is_masked=True)
    if re.search("squared_?error|sparse", thing.kind.lower()):
        yield "masked,weighted by row", partial(_compiled, thing, make, weights=ROW_WEIGHTS, is_masked=True)
    if "crossentropy" in thing.kind.lower():
        yield "after activation", partial(_compiled, thing, make, activation=_LAST_LAYERS[kind_of(thing.kind)])
    for variant, arguments in thing.variants(CHOICES):
        yield variant, partial(called, thing, arguments)


def called(thing, arguments):
    def value(use, *weights, **data):
        tensors = [constant(each) for each in (*pair(thing.kind, **data), *weights)]
        return digest(use(arguments, *tensors) if is_function(thing) else use(arguments)(*tensors))

    yield "value", lambda: value(thing.by_keyword)
    if arguments:
        yield "positional", lambda: value(thing.by_position)
    if not arguments and not thing.is_alias:
        yield "steps", lambda: value(thing.by_keyword, has_steps=True)
        yield "edges", lambda: value(thing.by_keyword, at_edges=True)
    if thing.kind == "binary_accuracy" and not arguments:
        yield (
            "unbounded",
            lambda: digest(thing.get()(constant([[2.0], [1.0], [0.0]]), constant([[2.2], [1.8], [-0.9]]))),
        )
    if not is_function(thing):
        yield "weighted", lambda: value(thing.by_keyword, ROW_WEIGHTS)
        if not arguments or "name" in arguments:
            yield "name", lambda: str(thing.by_position(arguments).name)
            yield "weighted rows of steps", lambda: value(thing.by_keyword, ROW_WEIGHTS, has_steps=True)
            yield "weighted steps", lambda: value(thing.by_keyword, STEP_WEIGHTS, has_steps=True)


def _compiled(thing, make, weights=None, is_masked=False, activation=None, is_saved=False):
    targets, predictions = pair(thing.kind, has_steps=is_masked)
    echo = Echo(predictions, is_masked, activation)
    echo.compile(weights, loss=make())
    if is_saved:
        yield "reloaded", lambda: digest(reloaded(echo.model).test_on_batch(echo.arrays, targets))
    loss = echo.model.train_on_batch(echo.arrays, targets, sample_weight=weights)
    yield "loss", lambda: digest(loss)
    yield "gradient", lambda: digest(echo.shift.get_weights()[0])
