"""Each optimizer, on dense gradients and on those of an embedding, and each schedule of the rate."""

from functools import partial

import numpy as np
import tensorflow as tf
from home import keras
from measuring import constant, digest, digest_together, evaluated, fill, pattern, reloaded
from public_names import Fresh

CHOICES = {
    **dict.fromkeys(("lr", "learning_rate"), [0.05]),
    **dict.fromkeys(("epsilon", "epsilon_1", "epsilon_2"), [0.01]),
    **dict.fromkeys(("rho", "momentum", "beta_1", "beta_2", "alpha", "t_mul", "m_mul", "power"), [0.6]),
    **dict.fromkeys(("decay", "schedule_decay", "weight_decay", "initial_accumulator_value", "beta"), [0.3]),
    **dict.fromkeys(("clipnorm", "clipvalue", "global_clipnorm", "clip_threshold", "end_learning_rate"), [0.05]),
    **{f"{kind}_regularization_strength": [0.02] for kind in ("l1", "l2", "l2_shrinkage")},
    "learning_rate_power": [-0.3],
    "beta_2_decay": [-0.5],
    "name": ["given"],
    "nesterov": [],
    "jit_compile": [],
}
# These came through **kwargs, or matter only together.
MORE = {
    "clipnorm=0.05": {"clipnorm": 0.05},
    "clipvalue=0.05": {"clipvalue": 0.05},
    "decay=0.3": {"decay": 0.3},
    "nesterov": {"momentum": 0.6, "nesterov": True},
    "centered,momentum": {"momentum": 0.6, "centered": True},
    "warmup": {"warmup_target": 0.5, "warmup_steps": 2},
}
REQUIRED = {
    "initial_learning_rate": 0.2,
    "decay_steps": 4,
    "first_decay_steps": 3,
    "decay_rate": 0.5,
    "boundaries": [1, 4],
    "values": [0.3, 0.2, 0.1],
    "optimizer": Fresh(lambda: tf.compat.v1.train.MomentumOptimizer(0.1, 0.5)),
}
TOKENS = np.array([[[1, 2], [2, 0], [1, 1]], [[3, 0], [0, 0], [3, 2]], [[1, 4], [4, 2], [0, 1]]], "int32")


def cases(thing):
    is_schedule = ".schedules." in thing.name
    if not {"lr", "learning_rate", "initial_learning_rate", "boundaries"} & set(thing.parameters):
        if thing.kind != "TFOptimizer":
            return
    case = _schedule if is_schedule else _trained
    yield "default", partial(case, thing, {}, is_whole=not thing.is_alias)
    if thing.is_alias or thing.kind == "TFOptimizer":
        return
    variants = dict(thing.variants(CHOICES))
    for variant, arguments in MORE.items():
        if thing.taken(arguments) == arguments or (len(arguments) == 1 and not is_schedule):
            variants[variant] = arguments
    for variant, arguments in variants.items():
        yield variant, partial(case, thing, arguments)
    if thing.name.count(".") == 1:
        yield "by name", partial(_trained, thing, None)


def _schedule(thing, given, is_whole=False):
    arguments = {**thing.taken(REQUIRED), **given}
    schedule = thing.by_keyword(arguments)
    yield "rates", lambda: digest(np.array([evaluated(schedule(constant(step))) for step in range(7)]))
    yield "positional", lambda: thing.misread_by_position(arguments)


def _steps(model, count):
    """The change of the weights, in which a small rate shows as well as a large one."""
    before = model.get_weights()
    for step in range(count):
        # A small gradient after large ones shows where epsilon goes, and what a maximum keeps.
        weights = np.full(3, 0.01 if step == 1 else 1.0, "float32")
        model.train_on_batch(TOKENS[step], pattern((3, 2), step), sample_weight=weights)
    changes = [new - old for new, old in zip(model.get_weights(), before)]
    return [digest(changes[0]), digest_together(changes[1:])]


def _trained(thing, given, is_whole=False):
    arguments = {**thing.taken(REQUIRED), **(given or {})}
    if given and thing.taken(given):
        yield "positional", lambda: thing.misread_by_position(arguments)
    if "name" in arguments:
        return
    inputs = keras.Input(shape=(2,), dtype="int32")
    model = keras.Model(inputs, keras.layers.Dense(2)(keras.layers.Flatten()(keras.layers.Embedding(5, 2)(inputs))))
    # Small weights leave the digits of float32 to their change.
    fill(model)
    model.set_weights([each / 16 for each in model.get_weights()])
    model.compile(thing.last.lower() if given is None else thing.by_keyword(arguments), "mse")
    yield "steps", lambda: _steps(model, 3)
    if is_whole:
        yield "state", lambda: " ".join(str(np.shape(each)) for each in model.optimizer.get_weights())
        yield "reloaded", lambda: _steps(reloaded(model), 1)
