# stack: today
# reference: tf215
# fails: is not supported in Keras 3
"""Optimizers, metrics and cells that build on the hooks of their bases, as those of add-on libraries do."""
import numpy as np
import tensorflow as tf
from data.recorded import compare
from tensorflow import keras
from tensorflow.keras.optimizers import legacy

legacy.SGD()
WORDS = np.array([[1, 2, 2], [3, 0, 1]]), np.array([[4, 0, 0], [4, 4, 1]])
Y = np.ones((2, 3, 1), "float32")


def network():
    words = keras.Input((3,))
    model = keras.Model(words, keras.layers.Dense(1, name="head")(keras.layers.Embedding(6, 2, name="rows")(words)))
    random = np.random.RandomState(0)
    model.set_weights([random.uniform(-1, 1, weight.shape) for weight in model.get_weights()])
    return model


def trained(optimizer, model=None):
    model = model or network()
    model.compile(optimizer, "mse")
    return [model.train_on_batch(words, Y) for words in WORDS * 2], model.get_weights()


@keras.utils.register_keras_serializable("Own")
class AdamW(legacy.Adam):
    """It has the name of one of Keras's, and an attribute that Keras 3 would act on."""

    def __init__(self, weight_decay=0.1, **options):
        super().__init__(**options)
        self._set_hyper("weight_decay", weight_decay)

    def apply_gradients(self, pairs, name=None, **options):
        pairs = list(pairs)
        self.decayed = {weight.ref() for _, weight in pairs if "bias" not in weight.name}
        return super().apply_gradients(pairs, name=name, **options)

    def _resource_apply_dense(self, grad, var, apply_state=None):
        if var.ref() in self.decayed:
            var.assign_sub(self._get_hyper("weight_decay", var.dtype) * var, use_locking=self._use_locking)
        return super()._resource_apply_dense(grad, var, apply_state)

    def get_config(self):
        return dict(super().get_config(), weight_decay=self._serialize_hyperparameter("weight_decay"))


def check_subclass_of_a_built_in():
    model = network()
    first = trained(AdamW(learning_rate=0.05), model)
    model.save("model.h5")
    loaded = keras.models.load_model("model.h5")
    return first, [loaded.train_on_batch(words, Y) for words in WORDS]


class RowWise(legacy.Adam):
    def _resource_apply_sparse(self, grad, var, indices):
        means = self._resource_scatter_add(self.get_slot(var, "m"), indices, grad)
        return self._resource_scatter_add(var, indices, -self._decayed_lr(var.dtype) * tf.gather(means, indices))


class Halved(legacy.SGD):
    def _decayed_lr(self, var_dtype):
        return super()._decayed_lr(var_dtype) / 2


def check_single_hooks():
    return trained(RowWise(0.05)), trained(Halved(0.2, momentum=0.5))


class Tethered(legacy.Optimizer):
    """Pulls the weights of one layer back to where they began, after another optimizer's step."""

    def __init__(self, inner, name="Tethered"):
        super().__init__(name)
        self.inner = inner
        self._set_hyper("weight_decay", 0.25)

    def _create_slots(self, var_list):
        self.inner._create_slots(var_list)
        for var in var_list:
            self.add_slot(var, "start", var)

    def _create_hypers(self):
        super()._create_hypers()
        self.inner._create_hypers()

    def _prepare(self, var_list):
        return self.inner._prepare(var_list)

    def apply_gradients(self, pairs, name=None, **options):
        self.inner._iterations = self.iterations
        return super().apply_gradients(pairs, name, **options)

    def _resource_apply_dense(self, grad, var, apply_state=None):
        self.inner._resource_apply_dense(grad, var, apply_state)
        pull = self._get_hyper("weight_decay") if var.name == "head/kernel:0" else 0.0
        return var.assign_add(pull * (self.get_slot(var, "start") - var))

    def _resource_apply_sparse(self, grad, var, indices, apply_state=None):
        return self.inner._resource_apply_sparse(grad, var, indices, apply_state)


def check_wrapper():
    return [trained(Tethered(keras.optimizers.get(name, use_legacy_optimizer=True))) for name in ("nadam", "rmsprop")]


def check_type_of_a_weight():
    weight = network().weights[0]
    return np.dtype(weight.dtype.as_numpy_dtype).name, weight.dtype.base_dtype == tf.float32


def check_options_of_assign():
    weight = network().weights[-1]
    weight.assign([2.0], use_locking=True)
    weight.assign_add([1.0], name="more", read_value=False)
    return weight.numpy()


class Largest(keras.metrics.Metric):
    """Makes a weight at its first batch, and branches on tensors."""

    def __init__(self):
        super().__init__(name="largest")
        self.batches = self.add_weight("batches", shape=None, dtype=tf.int32)

    def update_state(self, y_true, y_pred, sample_weight=None):
        if not hasattr(self, "top"):
            self.top = self.add_weight("top", initializer="zeros")
        self.batches.assign_add(1)
        if tf.reduce_max(y_pred) > self.top:
            self.top.assign(tf.reduce_max(y_pred))

    def result(self):
        return self.top + tf.cast(self.batches, "float32")


def check_metric():
    model = network()
    model.compile(legacy.SGD(0.1), "mse", metrics=[Largest()])
    return model.evaluate(WORDS[0], Y, batch_size=1, verbose=0)


class Choosing(keras.layers.SimpleRNNCell):
    def __init__(self, units, **options):
        super().__init__(units, **options)

    def call(self, inputs, states, training=None):
        mask = self.get_dropout_mask_for_cell(inputs, training)
        assert self.get_recurrent_dropout_mask_for_cell(states[0], training) is None
        total = states[0] + tf.cast(inputs * mask, self._compute_dtype_object)
        return tf.argsort(total), [total]


def check_cell():
    cell = Choosing(2, dropout=0.5)
    order = keras.layers.RNN(cell, return_sequences=True)(tf.constant([[[1.0, 2.0], [3.0, 0.0]]]), training=False)
    return order.numpy(), order.dtype.name, "seed" in cell.get_config()


def check_second_build():
    layer = keras.layers.Conv1D(2, 1, kernel_initializer="ones")
    layer.build((None, 3, 1))
    layer.kernel.assign(layer.kernel * 3)
    layer.build((None, 3, 1))
    return layer.get_weights()


compare(globals(), "own_rules_of_2_15")
