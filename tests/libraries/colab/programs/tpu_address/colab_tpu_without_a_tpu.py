# stack: tf215 today tf22
# reference: none
# fails: KeyError: 'COLAB_TPU_ADDR'
"""A Colab TPU notebook trains on the devices at hand, warns that it does, and opens no connection."""
import logging
import os
import socket
import sys

import numpy as np
import tensorflow as tf
from tensorflow.python.eager import context


def refuse(*args, **kwargs):
    os._exit(3)


socket.socket.connect = socket.getaddrinfo = refuse
context.set_server_def = context.update_server_def = refuse

logged = []
handler = logging.StreamHandler(sys.stderr)
handler.addFilter(lambda record: logged.append(record.getMessage()) or True)
logging.getLogger("compat_shims").addHandler(handler)

url = "grpc://" + os.environ["COLAB_TPU_ADDR"]
resolver = tf.distribute.cluster_resolver.TPUClusterResolver(tpu=url)
print("Running on TPU", resolver.cluster_spec().as_dict()["worker"], resolver.master())
tf.config.experimental_connect_to_host(resolver.master())
tf.config.experimental_connect_to_cluster(resolver)
tf.tpu.experimental.initialize_tpu_system(resolver)
tf.distribute.experimental.TPUStrategy(resolver)
strategy = tf.distribute.TPUStrategy(resolver)
assert isinstance(strategy, tf.distribute.MirroredStrategy) and strategy.num_replicas_in_sync == 1

with strategy.scope():
    model = tf.keras.Sequential([tf.keras.Input((2,)), tf.keras.layers.Dense(1, kernel_initializer="zeros")])
    model.compile(tf.keras.optimizers.SGD(0.2), "mse")
x = np.random.RandomState(0).normal(size=(64, 2)).astype("float32")
model.fit(x, x @ [[2.0], [-1.0]], batch_size=8, epochs=4, verbose=0)

np.testing.assert_allclose(model.get_weights()[0], [[2.0], [-1.0]], atol=0.02)
assert any("THERE IS NO TPU" in message and "CPU" in message for message in logged), logged
assert "COLAB_TPU_ADDR" not in os.environ and os.getenv("COLAB_TPU_ADDR") is None
