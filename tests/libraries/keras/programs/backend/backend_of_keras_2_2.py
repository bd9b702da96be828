# stack: today
# reference: tf115
# fails: No module named 'keras.backend.tensorflow_backend'
"""keras.backend as standalone Keras 2.2 programs use it: on variables, on a model's tensors, and through K.function."""
import numpy as np
import tensorflow as tf
from keras import backend as K
from keras.backend.tensorflow_backend import set_session
from keras.layers import BatchNormalization, Conv2D, Dense, Dropout, Flatten, Input, Lambda
from keras.models import Model, Sequential
from keras.optimizers import SGD

rng = np.random.RandomState(0)


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-4)


def ones(units, **more):
    return Dense(units, kernel_initializer="ones", use_bias=False, **more)


def weights_of_a_layer():
    kernel = Sequential([ones(2, input_dim=3)]).layers[0].kernel
    K.set_value(kernel, [[1, 4], [9, 16], [25, 36]])
    close(K.eval(K.mean(K.sqrt(kernel))), 3.5)
    close(K.eval(K.std(kernel, axis=1)), [1.5, 3.5, 5.5])
    assert (K.dtype(kernel), K.ndim(kernel), K.count_params(kernel)) == ("float32", 2, 6)
    K.batch_set_value([(kernel, np.eye(3, 2))])
    close(K.get_value(kernel), np.eye(3, 2))
    close(K.get_session().run(kernel), np.eye(3, 2))


def settings():
    K.set_image_dim_ordering("th")
    assert (K.image_data_format(), K.common.image_dim_ordering()) == ("channels_first", "th")
    K.set_image_dim_ordering("tf")
    assert K.tf is tf and K.tensorflow_backend._get_available_gpus() == []


def class_activation_map():
    model = Sequential()
    model.add(Conv2D(2, 1, activation="tanh", input_shape=(2, 2, 1)))
    model.add(Flatten())
    model.add(Dense(3))
    kernel, dense, image = rng.randn(1, 1, 1, 2), rng.randn(8, 3), rng.randn(1, 2, 2, 1)
    model.set_weights([kernel, np.zeros(2), dense, np.zeros(3)])
    maps = model.layers[0].output
    gradient = K.gradients(model.output[:, 1], maps)[0]
    pooled, values = K.function([model.input], [K.mean(gradient, axis=(0, 1, 2)), maps[0]])([image])
    close(pooled, dense[:, 1].reshape(4, 2).mean(axis=0))
    close(values, np.tanh(image * kernel)[0])
    head = K.function([model.layers[1].input], [model.layers[2].output])
    close(head([values[None]])[0], values.reshape(1, 8).dot(dense))
    close(K.get_session().run(maps, {model.input: image})[0], values)
    assert K.gradients(K.sum(maps), model.layers[2].kernel) == [None]


def picture_as_the_unknown():
    target, picture = K.variable([[1.0, 2.0]]), K.placeholder((1, 2))
    features = ones(1)(K.concatenate([target, picture], axis=0))
    loss = K.variable(0.0)
    loss += 0.5 * K.sum(K.square(features[0] - features[1]))
    value, gradient = K.function([picture], [loss] + K.gradients(loss, picture))([[[4.0, 1.0]]])
    close(value, 2)
    close(gradient, [[2, 2]])


def training_by_hand():
    model = Sequential([ones(1, input_dim=2)])
    advantage, steps = K.placeholder(shape=(None,)), K.variable(0.0)
    loss = K.sum(model.output[:, 0] * advantage)
    updates = SGD(lr=0.1).get_updates(params=model.trainable_weights, loss=loss)
    train = K.function([model.input, advantage], [], updates=updates + [K.update_add(steps, K.sum(advantage))])
    train([np.array([[1.0, 2.0]]), np.array([2.0])])
    train([np.eye(2), np.array([1.0, 3.0])])
    close(model.get_weights()[0], [[0.7], [0.3]])
    close(K.get_value(steps), 6)


def learning_phase():
    model = Sequential([BatchNormalization(input_shape=(50,)), Dropout(0.5)])
    model.add(Lambda(lambda x: K.in_train_phase(x, x + 100)))
    run, x = K.function([model.input, K.learning_phase()], [model.output]), rng.randn(4, 50) + 5
    first, second = run([x, 1])[0], run([x, 1])[0]
    assert abs(first).max() < 5 and ((first == 0) != (second == 0)).any()
    close(run([x, 0])[0], x / np.sqrt(1.001) + 100)
    close(model.predict(x), x / np.sqrt(1.001) + 100)


def batch_dot_over_leading_axes():
    a, b = rng.randn(2, 3, 4, 5), rng.randn(2, 3, 6, 5)
    close(K.eval(K.batch_dot(K.constant(a), K.constant(b), axes=[3, 3])), np.einsum("bhik,bhjk->bhij", a, b))
    close(K.eval(K.batch_dot(K.constant(a[:, :, 0]), K.constant(b), [2, 3])), np.einsum("bhk,bhjk->bhj", a[:, :, 0], b))
    close(K.eval(K.batch_dot(K.constant(a[..., 0]), K.constant(a), [2, 2])), np.einsum("bhi,bhik->bhk", a[..., 0], a))


def lost_operations():
    x, kernel = rng.randn(2, 4, 3), rng.randn(3, 6, 2)
    local = K.local_conv1d(K.constant(x), K.constant(kernel), (2,), (1,))
    close(K.eval(local), np.stack([x[:, i : i + 2].reshape(2, 6).dot(kernel[i]) for i in range(3)], axis=1))
    normed, mean, _ = K.normalize_batch_in_training(K.constant(x), K.constant([2, 2, 2]), K.constant([1, 1, 1]), [0, 1])
    close(K.eval(normed), 2 * (x - x.mean((0, 1))) / np.sqrt(x.var((0, 1)) + 1e-3) + 1)
    close(K.eval(mean), x.mean((0, 1)))
    close(K.eval(K.logsumexp(K.slice(K.constant(x), [0, 0, 0], [1, 1, 3]))), np.log(np.exp(x[0, 0]).sum()))
    close(K.eval(K.softmax(K.constant([0.0, 0.0]))), [0.5, 0.5])
    scores = np.eye(3)[np.array([[0, 0, 2, 1]])] * 0.9 + 0.03
    assert K.get_value(K.ctc_decode(K.constant(scores), np.array([4]))[0][0]).tolist() == [[0, 1]]


def loss_that_reads_the_model():
    x = Input((2,))
    code = ones(1)(x)
    model = Model(x, ones(1, trainable=False)(code))

    def loss(y_true, y_pred):
        return K.mean(K.square(y_pred - y_true), axis=-1) + 0.5 * K.sum(1 + K.square(code), axis=-1)

    def mean_code(y_true, y_pred):
        return K.mean(code)

    model.compile(SGD(lr=0.01), loss, metrics=[mean_code])
    close(model.train_on_batch(np.array([[1.0, 2.0]]), np.array([[1.0]])), [4 + 5, 3])
    close(model.get_weights()[0], [[0.93], [0.86]])


def gradient_penalty():
    real, critic = Input((2,)), Sequential([ones(1, input_dim=2)])
    mixed = Lambda(lambda x: x * K.random_uniform((1, 1)))(real)
    model = Model(real, critic(mixed))
    model.compile(SGD(lr=0.1), lambda _, y_pred: K.sum(K.square(K.gradients(y_pred, mixed)[0]), axis=1))
    close(model.train_on_batch(np.ones((3, 2)), np.ones((3, 1))), 2)
    close(critic.get_weights()[0], [[0.8], [0.8]])


def frozen_by_the_phase():
    K.set_learning_phase(0)
    x = Input((20,))
    kept = Dropout(0.5)(x)
    K.set_learning_phase(1)
    outputs = Model(x, [kept, Dropout(0.5)(x)]).predict(np.ones((4, 20)))
    assert outputs[0].min() == 1 and set(outputs[1].ravel()) == {0, 2}


def modules_passed_on():
    def doubled_thrice(t):
        return K.control_flow_ops.while_loop(lambda i, v: i < 3, lambda i, v: (i + 1, v * 2), [0, t])[1]

    x = Input((1,))
    assert Model(x, Lambda(doubled_thrice)(x)).predict(np.ones((1, 1))) == 8
    assert K.device_lib.list_local_devices()[0].device_type == "CPU"


set_session(tf.Session(config=tf.ConfigProto(allow_soft_placement=True)))
weights_of_a_layer()
settings()
modules_passed_on()
class_activation_map()
picture_as_the_unknown()
training_by_hand()
learning_phase()
batch_dot_over_leading_axes()
lost_operations()
loss_that_reads_the_model()
gradient_penalty()
frozen_by_the_phase()
