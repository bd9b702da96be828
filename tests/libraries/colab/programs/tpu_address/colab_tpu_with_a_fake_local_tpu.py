# stack: tf215 today
# reference: none
# fails: KeyError: 'COLAB_TPU_ADDR'
"""With a TPU in the device list, TensorFlow's real resolver is made for "local", and its real calls are reached."""
import os
import socket

import tensorflow as tf
from tensorflow.python.eager import context


def refuse(*args, **kwargs):
    os._exit(3)


socket.socket.connect = socket.getaddrinfo = refuse
context.set_server_def = context.update_server_def = refuse
tf.config.experimental.list_physical_devices = lambda kind: [context.PhysicalDevice("/physical_device:TPU:0", "TPU")]

resolver = tf.distribute.cluster_resolver.TPUClusterResolver("grpc://" + os.environ["COLAB_TPU_ADDR"])
assert type(resolver) is tf.distribute.cluster_resolver.TPUClusterResolver
assert resolver._tpu == "local" and resolver.master() == "" and not resolver.cluster_spec()
tf.config.experimental_connect_to_cluster(resolver)

try:
    tf.tpu.experimental.initialize_tpu_system(resolver)
except tf.errors.OpError as error:
    assert "TPU" in error.message
else:
    raise AssertionError("TensorFlow's own initialisation must run, and find that the TPU is a fake")
