# stack: today
# reference: tf115
# fails: Argument(s) not recognized: {'lr'
"""What tf.keras computed in TensorFlow 1.15, and neither standalone Keras nor later releases did."""
# compat-shims: tensorflow==1.15.5 keras==2.2.4
import sys

import numpy as np
from tensorflow import keras

sys.path.insert(0, "data")
import recorded

keras.optimizers.SGD(lr=0.1)
x, y = np.array([[1.0, -2.0], [0.5, 3.0], [0.0, 1.0]], "float32"), np.array([[1.0, 0], [0, 1], [1, 0]], "float32")


def compiled(optimizer, loss, **options):
    model = keras.Sequential([keras.layers.Dense(2, input_dim=2)])
    model.set_weights([np.array([[1.0, 0.5], [-0.25, 0.5]]), np.zeros(2)])
    model.compile(optimizer, loss, **options)
    return model


def check_the_sign_of_the_cosine():
    losses = ["cosine_similarity", keras.losses.CosineSimilarity(), keras.losses.cosine_similarity]
    return [compiled("sgd", loss, metrics=["cosine_proximity"]).test_on_batch(x, y) for loss in losses]


def check_saturated_probabilities_and_huber():
    losses = ["binary_crossentropy", keras.losses.Huber(reduction="sum")]
    return [compiled("sgd", loss).test_on_batch(x, y) for loss in losses]


def check_adagrad_by_name_with_steps_over_arrays():
    results = []
    for options in ({}, {"batch_size": 1}):
        model = compiled("adagrad", "mse", weighted_metrics=["mae"])
        history = model.fit(x, y, steps_per_epoch=2, epochs=2, verbose=0, **options).history
        results.append([history, model.get_weights()])
    return results


def check_a_batch_has_its_own_loss_and_running_metrics():
    seen = []
    watch = keras.callbacks.LambdaCallback(
        on_batch_end=lambda batch, logs: seen.append([logs["loss"], logs["mean_absolute_error"]])
    )
    compiled("sgd", "mse", metrics=["mae"]).fit(x, y, batch_size=1, shuffle=False, verbose=0, callbacks=[watch])
    return seen


def check_the_direction_goes_by_the_name():
    """The recall rises, which Keras took for getting worse."""
    model = compiled(keras.optimizers.SGD(0.1), "mse", metrics=[keras.metrics.Recall(0.1, name="recall")])
    stopper = keras.callbacks.EarlyStopping("recall", patience=2)
    model.fit(x, y, epochs=6, verbose=0, callbacks=[stopper])
    return stopper.stopped_epoch, stopper.best


class Normalizing(keras.Model):
    def __init__(self):
        super().__init__()
        self.norm = keras.layers.BatchNormalization(momentum=0.5)

    def call(self, inputs):
        return self.norm(inputs)


def check_a_call_with_no_training_parameter():
    model = Normalizing()
    model.compile("sgd", "mse")
    return model.train_on_batch(x, y), model.norm.get_weights()[2], model.predict(x)


def check_named_outputs_are_predicted_as_a_list():
    features = keras.Input((2,))
    model = keras.Model(features, {"b": keras.layers.ReLU()(features), "a": keras.layers.Softmax()(features)})
    return model.predict(x), model.predict_on_batch(x)


recorded.compare(globals(), "formulas_of_tensorflow_1_15")
