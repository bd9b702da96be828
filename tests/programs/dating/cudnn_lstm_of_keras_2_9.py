# stack: today
# reference: none
# fails: cannot import name 'CuDNNLSTM'
"""Keras 2.6 to 2.12 had CuDNNLSTM too, so it does not give a program standalone Keras's meanings."""
import keras
from keras.layers import GRU, CuDNNLSTM, Conv2D

assert CuDNNLSTM(1).units == 1
assert Conv2D(4, 3, 3).strides == (3, 3) and GRU(1).reset_after
assert abs(float(keras.optimizers.Adadelta().learning_rate) - 0.001) < 1e-9
