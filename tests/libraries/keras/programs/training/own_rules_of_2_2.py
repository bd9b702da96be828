# stack: today
# reference: tf115
# fails: Argument(s) not recognized
"""Optimizers, losses and layers that build on the graph of Keras 2.2, in code that may be for 2.3 as well.

Keras 2.2 has races here, so record through tests/code_bases/for_drivers/without_the_race.py.
"""
import keras.backend as K
import numpy as np
from data.recorded import compare
from keras import layers, models, optimizers

X = np.array([[1.0, -2.0], [0.5, 1.0], [-1.0, 0.3], [2.0, 1.5]], "float32")
Y = np.array([1.0, 0.0, 0.0, 1.0], "float32")
optimizers.SGD(lr=0.1)


def seeded(*stack, seed=0):
    model, random = models.Sequential(list(stack)), np.random.RandomState(seed)
    model.set_weights([random.uniform(-1, 1, weight.shape) for weight in model.get_weights()])
    return model


def linear(seed=0):
    return seeded(layers.Dense(1, input_shape=(2,), name="line"), seed=seed)


def trained(model, optimizer):
    model.compile(optimizer, "mse")
    return [model.train_on_batch(X, Y) for _ in range(3)], model.get_weights()


class Shrinking(optimizers.SGD):
    """Changes what its base assigns, by replacing K.update for a moment."""

    def __init__(self, weight_decay=0.0, **options):
        self.weight_decay = weight_decay
        super().__init__(**options)

    def get_updates(self, loss, params):
        real = K.update
        K.update = lambda x, new: real(x, new - self.weight_decay * x if x.name.endswith("/kernel:0") else new)
        try:
            return super().get_updates(loss, params)
        finally:
            K.update = real


def check_subclass_of_a_built_in():
    optimizer = Shrinking(0.2, lr=0.1, momentum=0.5)
    return trained(linear(), optimizer), K.get_value(optimizer.iterations)


class Averaging(optimizers.Optimizer):
    def __init__(self, weight_decay=0.1, **options):
        super().__init__(**options)
        self.weight_decay = weight_decay

    def get_updates(self, loss, params):
        self.weights = [K.zeros(K.int_shape(each)) for each in params]
        for weight, gradient, mean in zip(params, self.get_gradients(loss, params), self.weights):
            new = 0.5 * mean + 0.1 * gradient
            self.updates += [K.update(mean, new), K.update(weight, (1 - self.weight_decay) * weight - new)]
        return self.updates

    def get_config(self):
        return dict(super().get_config(), weight_decay=self.weight_decay)


def check_state_through_a_file():
    model = linear()
    first = trained(model, Averaging())
    model.save("model.h5")
    loaded = models.load_model("model.h5", custom_objects={"Averaging": Averaging})
    return first, loaded.optimizer.get_weights(), [loaded.train_on_batch(X, Y) for _ in range(2)]


class Following(optimizers.Optimizer):
    def __init__(self, inner, more):
        super().__init__()
        self.inner, self.more = inner, more

    def get_updates(self, loss, params):
        return self.inner.get_updates(loss=loss, params=params) + self.more


def towards(source, target):
    return [(old, 0.25 * new + 0.75 * old) for old, new in zip(target.weights, source.weights)]


def check_wrapper_with_updates_of_weights():
    # Keras 2.2 would read the weights of the model in training in a race with their update.
    model, target = linear(), linear(1)
    optimizer = Following(optimizers.SGD(lr=0.1, momentum=0.5, clipvalue=1.0), towards(linear(2), target))
    return trained(model, optimizer), target.get_weights()


def check_function_with_updates_of_weights():
    model, target = linear(), linear(1)
    step = K.function([model.input], [model.output], updates=towards(model, target))
    return [step([X]) for _ in range(2)], target.get_weights()


def error_of_the_input(y_true, y_pred):
    layer, index = y_pred._keras_history[:2]
    node = layer._inbound_nodes[index]
    errors = K.square(K.sum(K.dot(node.input_tensors[0], layer.kernel) - y_true, -1) - 1)
    return errors * (1 + K.cast(node.input_masks[0], "float32"))


def mean_score(y_true, y_pred):
    return K.mean(error_of_the_input(y_true, y_pred))


def check_loss_that_follows_the_history():
    model = seeded(layers.Embedding(4, 2, mask_zero=True), layers.Dense(2))

    def loss(y_true, y_pred):
        return error_of_the_input(y_true, y_pred) + K.sum(y_pred, -1)

    model.compile(optimizers.SGD(lr=0.1), loss, metrics=[mean_score])
    return [model.train_on_batch(np.array([[1, 2, 0], [3, 0, 0]]), np.ones((2, 3, 2))) for _ in range(2)]


class Scaled(layers.Layer):
    def build(self, input_shape):
        self.scale = self.add_weight(name="scale", shape=(2,), initializer="ones")
        self.summing = K.variable(np.ones((2, 1)))

    def call(self, x):
        return K.dot(K.relu(x, self.scale, 1.5) + K.zeros((2,)), self.summing) * K.variable(1.0)

    def compute_output_shape(self, input_shape):
        return input_shape[0], 1


def check_constant_beside_weights():
    return trained(seeded(Scaled(input_shape=(2,))), optimizers.SGD(lr=0.1))


compare(globals(), "own_rules_of_2_2")
