# stack: today
# reference: none
# fails: has no attribute 'Session'
"""In a notebook the mode follows each cell: a constant before the first session, a graph, then Keras."""
from IPython.core.interactiveshell import InteractiveShell

CELLS = [
    "import numpy as np\nimport tensorflow as tf",
    "hello = tf.constant(5)",
    "sess = tf.Session()\nassert sess.run(hello) == 5",
    "w = tf.Variable(2.0)",
    "x = tf.placeholder(tf.float32, [None])\ny = tf.nn.dropout(w * x, 0.8)",
    "sess.run(tf.global_variables_initializer())\nassert sess.run(y, {x: np.ones(100)}).max() == 2.5",
    "from tensorflow import keras\n"
    "model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, use_bias=False, kernel_initializer='zeros')])",
    "model.compile(keras.optimizers.SGD(0.25), 'mse')\nmodel.fit(np.array([[2.0]]), np.array([2.0]), verbose=0)",
    "assert model.get_weights()[0] == 2 and sess.run(w) == 2",
    "z = tf.placeholder(tf.float32)\nassert sess.run(z * w, {z: 4}) == 8",
    "assert model.predict(np.array([[3.0]]), verbose=0) == 6",
]
shell = InteractiveShell.instance()
for cell in CELLS:
    shell.run_cell(cell).raise_error()
