# stack: today
# reference: tf115
# fails: Argument(s) not recognized: {'lr'
"""What standalone Keras 2.2 computed from the graph that it built, and the layers of its ready-made models."""
# compat-shims: keras==2.2.4
import sys
import zlib

import keras
import keras.backend as K
import numpy as np
import tensorflow as tf
from keras import layers

sys.path.insert(0, "data")
import recorded

keras.optimizers.SGD(lr=0.1)
x, y = np.array([[1.0, -2.0], [0.5, 3.0]], "float32"), np.array([[1.0, 0.0], [0.0, 1.0]], "float32")


def filled(model):
    values = [np.cos(np.arange(w.size) + at).reshape(w.shape) / 2 for at, w in enumerate(model.get_weights())]
    model.set_weights([abs(each) if each.ndim == 1 else each for each in values])
    return model


def check_an_assigned_activation():
    model = filled(keras.Sequential([layers.Dense(2, activation="softmax", input_dim=2)]))
    model.layers[0].activation = keras.activations.linear
    features = keras.Input((2,))
    called_again = keras.Model(features, model(features))
    model.save("changed.h5")
    scores = K.function(model.inputs, model.outputs)([x])
    return [each.predict(x) for each in (model, called_again, keras.models.load_model("changed.h5"))], scores


class Penalized(layers.Layer):
    def call(self, inputs):
        self.add_loss(K.mean(K.square(inputs)), inputs)
        return inputs


def penalized():
    features = keras.Input((2,))
    hidden = layers.Dense(2, activity_regularizer=keras.regularizers.l2(0.1), name="hidden")(features)
    head = layers.Dense(2, kernel_regularizer=keras.regularizers.l2(0.2))
    model = filled(keras.Model(features, head(Penalized()(hidden))))
    model.add_loss(K.mean(K.abs(hidden)))
    return model


def check_the_losses_of_a_model():
    model = penalized()
    total = K.function([model.input], [sum(model.losses)])
    before = total([x])
    model.compile("sgd", "mse")
    model.set_weights([2 * each for each in model.get_weights()])
    return before, model.test_on_batch(x, y), len(model.losses), total([x])


def check_the_gradients_of_the_total_loss():
    model = penalized()
    model.compile("sgd", "mse")
    wanted = [model.total_loss, *model.optimizer.get_gradients(model.total_loss, model.trainable_weights)]
    compute = K.function(model._feed_inputs + model._feed_targets + model._feed_sample_weights, wanted)
    inputs, targets, weights = model._standardize_user_data(x, y)
    scope = model.get_layer("hidden").output.name.split("/")[0].rstrip("_0123456789")
    return compute(inputs + targets + weights), compute([x, y, np.array([2.0, 0.0])]), scope, model.input.op.type


@tf.RegisterGradient("Guided")
def guided(op, gradient):
    return gradient * tf.cast(gradient > 0, "float32") * tf.cast(op.inputs[0] > 0, "float32")


def check_guided_backpropagation():
    with tf.get_default_graph().gradient_override_map({"Relu": "Guided"}):
        model = filled(keras.Sequential([layers.Dense(4, activation="relu", input_dim=2), layers.Dense(1)]))
    return K.function([model.input], K.gradients(K.sum(model.output), model.input))([x])


def check_the_updates_of_a_model():
    model = keras.Sequential([layers.BatchNormalization(momentum=0.5, input_shape=(2,))])
    statistics = []
    for updates in ([], model.updates):
        K.function([model.input, K.learning_phase()], [model.output], updates=updates)([x, 1])
        statistics.append(model.get_weights()[2:])
    return len(model.updates), statistics


def check_the_states_of_stacked_cells():
    steps, states = keras.Input((2, 1)), [keras.Input((size,)) for size in (3, 3, 2)]
    outputs = layers.RNN([layers.LSTMCell(3), layers.GRUCell(2)], return_state=True)(steps, initial_state=states)
    return filled(keras.Model([steps, *states], outputs)).predict([x[..., None], np.ones((2, 3)), np.zeros((2, 3)), x])


def check_the_loss_of_a_batch_after_a_large_one():
    seen = []
    model = keras.Sequential([layers.Dense(1, kernel_initializer="zeros", input_dim=1)])
    model.compile(keras.optimizers.SGD(0.0), "mse", ["mae"])
    watch = keras.callbacks.LambdaCallback(
        on_batch_end=lambda batch, logs: seen.append([logs["loss"], logs["mean_absolute_error"], logs["size"]])
    )
    targets = np.array([1e4, 1e4, 0.1, 0.1, 0.2])
    history = model.fit(np.ones(5), targets, batch_size=2, epochs=2, shuffle=False, verbose=0, callbacks=[watch])
    return seen, history.history


def check_the_keys_of_a_shared_tower():
    tower = filled(keras.Sequential([layers.Dense(2, input_dim=2)], name="tower"))
    pair = [keras.Input((2,)), keras.Input((2,))]
    model = keras.Model(pair, [tower(each) for each in pair])
    model.compile(keras.optimizers.SGD(0.0), "mse", ["acc"])
    names = model.metrics_names[-2:]
    history = model.fit([x, x], [y, 1 - y], verbose=0).history
    return names, {key: history[key] for key in ("loss", "tower_loss", *names)}


def layout(model, *places):
    """Automatic names depend on what was built before."""
    names = [layer.name.rstrip("_0123456789") for layer in model.layers[1:]]
    return len(names), [names[place] for place in places], str(zlib.crc32(" ".join(names).encode()))


def check_mobilenet():
    model = keras.applications.MobileNet((33, 33, 3), 0.25, weights=None, classes=2)
    early = filled(keras.Model(model.input, model.layers[4].output))
    features = early.predict(np.cos(np.arange(33 * 33 * 3)).reshape(1, 33, 33, 3))
    return layout(model, 0, -6, -5, -1), features.shape, features[0, -1, -1]


def check_resnet():
    model = keras.applications.resnet50.ResNet50(False, None, input_shape=(32, 32, 3))
    early = filled(keras.Model(model.input, model.layers[17].output))
    features = early.predict(np.cos(np.arange(32 * 32 * 3)).reshape(1, 32, 32, 3))
    return layout(model, 1, 12, 13, -3), features[0, 0, 0, :4]


recorded.compare(globals(), "graph_of_2_2")
