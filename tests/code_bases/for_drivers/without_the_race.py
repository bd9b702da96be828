"""Runs a driver on Keras 2.2 with one of that release's own possible results made certain.

Its optimizers read their step count while another thread increments it, so Adam's first step is 0.74 or 1 times its
rate from run to run. They also change a weight while a gradient may still need it. Here the updates wait for all the
gradients, and the increment for the other updates, as the formulas intend.
"""

import runpy
import sys

import tensorflow as tf
from keras import backend


class Increment:
    def __init__(self, counter, amount):
        self.counter, self.amount = counter, amount


def update_add(variable, amount, real=backend.update_add):
    return Increment(variable, amount) if "iterations" in variable.name else real(variable, amount)


def gradients(loss, variables, real=backend.gradients):
    found = real(loss, variables)
    return tf.tuple(found) if any(gradient is not None for gradient in found) else found


def reads_only_weights(value, depth=4):
    """Through a few steps of arithmetic."""
    if not isinstance(value, tf.Tensor) or value.op.type.startswith(("Assign", "Placeholder")) or depth < 0:
        return False
    return all(reads_only_weights(each, depth - 1) for each in value.op.inputs)


def function(inputs, outputs, updates=None, real=backend.function, **options):
    increments = [update for update in updates or () if isinstance(update, Increment)]
    others = [update for update in updates or () if not isinstance(update, Increment)]
    # A target network's soft update reads the weights that the optimizer is changing.
    of_weights = [update[1].op for update in others if isinstance(update, tuple) and reads_only_weights(update[1])]
    for update in others if of_weights else ():
        if not isinstance(update, tuple):
            getattr(update, "op", update)._add_control_inputs(of_weights)
    if increments:
        with tf.control_dependencies([update[1] if isinstance(update, tuple) else update for update in others]):
            others += [tf.assign_add(increment.counter, increment.amount) for increment in increments]
    return real(inputs, outputs, others, **options)


if __name__ == "__main__":
    backend.update_add, backend.gradients, backend.function = update_add, gradients, function
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
