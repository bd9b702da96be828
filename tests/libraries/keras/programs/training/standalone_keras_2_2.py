# stack: today
# reference: tf115
# fails: cannot import name 'sgd'
"""Training code for Keras 2.2 gives the numbers that Keras 2.2.4 gave."""
import glob

import keras
import keras.backend as K
import numpy as np
from data.recorded import compare
from keras import callbacks, optimizers
from keras.layers import Dense, Input
from keras.models import Model, Sequential
from keras.optimizers import SGD, sgd

X = np.array([[1.0, -2.0], [0.5, 1.0], [-1.0, 0.3], [2.0, 1.5], [0.2, -0.7], [-1.5, -1.0]], "float32")
Y = np.array([1.0, 0.0, 0.0, 1.0, 1.0, 0.0], "float32")


def seeded(model):
    random = np.random.RandomState(0)
    model.set_weights([random.uniform(-1, 1, weight.shape) for weight in model.get_weights()])
    return model


def linear(optimizer="sgd", loss="mse", units=1, activation=None, **options):
    model = seeded(Sequential([Dense(units, activation=activation, input_shape=(2,))]))
    model.compile(optimizer, loss, **options)
    return model


def forked():
    left, right = Input((2,)), Input((2,))
    outputs = [Dense(1, name="price")(left), Dense(1, name="age")(right)]
    return seeded(Model([left, right], outputs))


def trained(optimizer, scale=1.0):
    model = linear(optimizer, lambda y_true, y_pred: scale * K.mean(K.square(y_true - y_pred), axis=-1))
    for _ in range(4):
        model.train_on_batch(X, Y)
    return model.get_weights()


def check_optimizer_defaults_and_formulas():
    rates = [K.get_value(optimizers.get(name).lr) for name in ("Nadam", "adamax")]
    return rates, trained("rmsprop", 1e-4), trained("adagrad", 1e-4), trained("adadelta")


def check_optimizer_arguments():
    # Keras 2.2 read the step count in a race with its increment, so decay= is read back and not trained with.
    decaying = [sgd(0.1, 0.5, 0.3, True), optimizers.Adam(0.1, 0.5, 0.9, None, 0.5)]
    return [
        [K.get_value(optimizer.decay) for optimizer in decaying],
        trained(sgd(0.1, 0.5, 0.0, True)),
        trained(optimizers.RMSprop(0.01, 0.8, 1e-2, 0.0)),
        trained(SGD(lr=1, momentum=0, clipnorm=0.3, clipvalue=0.2)),
    ]


class Averaging(optimizers.Optimizer):
    def __init__(self, lr=0.1, **kwargs):
        super(Averaging, self).__init__(**kwargs)
        self.iterations = K.variable(0, dtype="int64", name="iterations")
        self.lr = K.variable(lr, name="lr")

    def get_updates(self, loss, params):
        self.updates = [K.update_add(self.iterations, 1)]
        means = [K.zeros(K.int_shape(each)) for each in params]
        self.weights = [self.iterations] + means
        for weight, gradient, mean in zip(params, self.get_gradients(loss, params), means):
            new_mean = 0.5 * mean + gradient
            self.updates += [K.update(mean, new_mean), K.update(weight, weight - self.lr * new_mean)]
        return self.updates


def check_custom_optimizer():
    optimizer = Averaging(clipvalue=0.5)
    return trained(optimizer), K.get_value(optimizer.iterations)


def check_updates_in_a_backend_function():
    model = seeded(Sequential([Dense(1, input_shape=(2,))]))
    target = K.placeholder(shape=(None, 1))
    loss = K.mean(K.square(model.output - target))
    updates = optimizers.RMSprop(lr=0.1).get_updates(model.trainable_weights, [], loss)
    step = K.function([model.input, target], [loss], updates=updates)
    return [step([X, Y[:, None]]) for _ in range(3)], model.get_weights()


def check_gan_with_one_optimizer():
    optimizer = SGD(0.1, 0.5)
    critic = linear(optimizer)
    critic.trainable = False
    generator = seeded(Sequential([Dense(2, input_shape=(2,))]))
    gan = Sequential([generator, critic])
    gan.compile(optimizer, "mse")
    losses = [[critic.train_on_batch(X, Y), gan.train_on_batch(X, 1 - Y)] for _ in range(3)]
    return losses, generator.get_weights(), critic.get_weights()


def overlap(y_true, y_pred):
    return K.sum(y_true * y_pred) / K.sum(y_true)


def check_log_names_and_custom_metric():
    model = linear("sgd", "binary_crossentropy", activation="sigmoid", metrics=["accuracy", "mae", overlap, "ce"])
    names = model.metrics_names
    return names, model.fit(X, Y.astype(int), nb_epoch=2, validation_data=(X, Y), verbose=0).history


def check_accuracy_of_several_labels():
    model = linear("sgd", "binary_crossentropy", 2, "sigmoid", metrics=["accuracy"])
    return model.evaluate(X, np.stack([Y, Y], 1), verbose=0)


def check_several_outputs():
    model = forked()
    model.compile("sgd", "mse", ["mse", "mae"], {"age": 0.5})
    weights = {"price": {0: 1.0, 1: 3.0}}
    model.fit([X, X], [Y, 1 - Y], class_weight=weights, verbose=0)
    return model.metrics_names, model.evaluate([X, X], [Y, 2 * Y], verbose=0), model.get_weights()


def check_zero_weights_and_old_loss_names():
    weights = np.array([1.0, 0.0, 2.0, 0.0, 0.0, 1.0])
    losses = [linear(loss=name, units=2).evaluate(X, X + 3, verbose=0) for name in ("logcosh", "cosine_proximity")]
    return losses, linear(sample_weight_mode=None).test_on_batch(X, Y, sample_weight=weights)


def check_arrays_of_objects():
    model = linear()
    return model.train_on_batch(X.astype(object), Y.astype(object)), model.predict_on_batch(X.astype(object))


def pairs():
    while True:
        for start in (0, 2, 4):
            yield [X[start : start + 2]] * 2, [Y[start : start + 2]] * 2


def check_generators():
    model = forked()
    model.compile(SGD(0.05), "mse")
    history = model.fit_generator(pairs(), 3 / 2, 3, verbose=0, validation_data=pairs(), validation_steps=2).history
    return history, model.evaluate_generator(pairs(), 3), model.predict_generator(pairs(), 2)


def check_zipped_generator_with_class_weight():
    model = linear()
    batches = zip(iter([X] * 50), iter([Y] * 50))
    model.fit_generator(batches, steps_per_epoch=2, nb_epoch=2, class_weight={0: 1.0, 1: 4.0}, verbose=0)
    return model.get_weights()


class Rows(keras.utils.Sequence):
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return X[2 * index : 2 * index + 2], Y[2 * index : 2 * index + 2]


def check_sequence_runs_on_across_epochs():
    model = linear(SGD(0.1))
    history = model.fit_generator(Rows(), 2, epochs=3, shuffle=False, verbose=0).history
    return history, model.predict_generator(Rows(), workers=2), model.predict_classes(X)


class Watcher(callbacks.Callback):
    def __init__(self, model):
        self.model = model
        self.seen = []

    def on_batch_end(self, batch, logs=None):
        self.seen.append([logs["loss"], logs["size"]])

    def on_epoch_end(self, epoch, logs=None):
        assert hasattr(self.model.optimizer, "lr")
        self.seen += [self.validation_data[1], self.params["samples"], K.get_value(self.model.optimizer.lr)]


def check_callbacks():
    model = linear(SGD(0.01), metrics=[overlap])
    watcher = Watcher(model)
    others = [
        callbacks.ReduceLROnPlateau("loss", factor=0.5, patience=1, epsilon=10.0),
        callbacks.ModelCheckpoint("best-{epoch}.hdf5", "val_overlap", period=2, save_best_only=True),
    ]
    history = model.fit(X, Y, 4, 3, 0, [watcher] + others, validation_data=(X, Y), shuffle=False).history
    return watcher.seen, history["lr"], glob.glob("best-*")


def check_targets_that_are_no_distribution():
    model = linear(SGD(0.5), "categorical_crossentropy", units=2, activation="softmax")
    return [model.train_on_batch(X, X) for _ in range(3)]


def check_flat_targets_and_columns_in_turn():
    model = linear()
    return [model.train_on_batch(X, targets) for targets in (Y[:, None], Y, Y[:, None])]


def check_metric_in_python():
    import tensorflow as tf

    def error(y_true, y_pred):
        return tf.py_func(lambda a, b: np.abs(a - b).mean(), [y_true, y_pred], tf.float32)

    return linear(metrics=[error]).evaluate(X, Y, verbose=0)


def check_augmentation():
    from keras.preprocessing.image import ImageDataGenerator

    ranges = dict(width_shift_range=0.4, rotation_range=30, shear_range=10, zoom_range=0.2, horizontal_flip=True)
    images = np.arange(40.0).reshape(1, 4, 5, 2)
    first = ImageDataGenerator(data_format="channels_first", **ranges).flow(images.transpose(0, 3, 1, 2), seed=1)
    return next(ImageDataGenerator(**ranges).flow(images, seed=1)), next(first)


def check_tensorboard_writer():
    import tensorflow as tf

    class Board(callbacks.TensorBoard):
        def on_epoch_end(self, epoch, logs=None):
            self.writer.add_summary(tf.Summary(value=[tf.Summary.Value(tag="own", simple_value=7)]), epoch)
            self.writer.flush()

    linear().fit(X, Y, callbacks=[Board("own_board")], verbose=0)
    events = [event for file in glob.glob("own_board/events*") for event in tf.train.summary_iterator(file)]
    return [value.simple_value for event in events for value in event.summary.value]


compare(globals(), "standalone_keras_2_2")
