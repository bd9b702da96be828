"""The names of tf.layers and tf.nn.rnn_cell, and where TensorFlow 2 keeps them."""

INTERNAL = "tf.python.layers."
CELL_MODULE = "tf.python.ops.rnn_cell_impl"

LAYERS = {
    "base": "InputSpec Layer",
    "core": "Dense Dropout Flatten dense dropout flatten",
    "convolutional": "Conv1D Conv2D Conv2DTranspose Conv3D Conv3DTranspose SeparableConv1D SeparableConv2D "
    "conv1d conv2d conv2d_transpose conv3d conv3d_transpose separable_conv1d separable_conv2d",
    "pooling": "AveragePooling1D AveragePooling2D AveragePooling3D MaxPooling1D MaxPooling2D MaxPooling3D "
    "average_pooling1d average_pooling2d average_pooling3d max_pooling1d max_pooling2d max_pooling3d",
}
BATCH_NORMALIZATION = {
    "BatchNormalization": ".v1_layers.batch_norm:BatchNormalization",
    "batch_normalization": ".v1_layers.batch_norm:batch_normalization",
}
CELLS = (
    "BasicLSTMCell BasicRNNCell DeviceWrapper DropoutWrapper GRUCell LSTMCell LSTMStateTuple MultiRNNCell RNNCell "
    "ResidualWrapper"
).split()
