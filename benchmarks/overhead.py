"""What the package costs, as ratios of instructions executed."""

import shutil
from pathlib import Path
from typing import Iterator

from benchmarks.counting import START, instructions
from benchmarks.figures import Figure
from tests.support import stacks

ON = "import compat_shims\n"

MODERN = f"""
import keras, numpy as np, tensorflow as tf
model = keras.Sequential([keras.Input((16,)), keras.layers.Dense(16, "relu"), keras.layers.Dense(1)])
model.compile(keras.optimizers.Adam(), "mse")
x = np.ones((2048, 16), "float32")
model.fit(x, x[:, 0], verbose=0)
{START}
model.fit(x, x[:, 0], epochs=3, verbose=0)
for _ in range(2000):
    tf.reduce_sum(tf.math.add(x[:1], x[:1]))
"""

SESSION = f"""
import numpy as np
x, y = tf.placeholder(tf.float32, [None, 16]), tf.placeholder(tf.float32, [None, 1])
hidden = tf.nn.dropout(tf.nn.relu(tf.matmul(x, tf.get_variable("hidden", [16, 32]))), 0.9)
loss = tf.losses.mean_squared_error(y, tf.matmul(hidden, tf.get_variable("output", [32, 1])))
train = tf.train.AdamOptimizer().minimize(loss)
feed = {{x: np.ones((32, 16), "float32"), y: np.ones((32, 1), "float32")}}
session = tf.Session()
session.run(tf.global_variables_initializer())
session.run([train, loss], feed)
{START}
for _ in range(1000):
    session.run([train, loss], feed)
"""

FIT = """
import numpy as np
from keras.models import Sequential
from {layers} import Dense
from keras.optimizers import Adam
model = Sequential([Dense(32, activation="relu", input_shape=(16,)), Dense(1, activation="sigmoid")])
model.compile(Adam({rate}=0.01), "binary_crossentropy", metrics=["accuracy"])
x, y = np.ones((4096, 16), "float32"), np.ones((4096, 1), "float32")
model.fit(x, y, verbose=0)
{start}
model.fit(x, y, {epochs}=3, verbose=0)
"""


def activation(scratch: Path) -> Iterator[Figure]:
    nothing, six, ours = instructions(["", "import six", ON], scratch)
    yield Figure("activation / import six", (ours - nothing) / (six - nothing), at_most=0.75)

    larger = scratch / "larger"
    shutil.copytree(stacks.ROOT / "compat_shims", larger / "compat_shims")
    for file in list(larger.glob("compat_shims/_libraries/*/**/[a-z]*.py")):
        for copy in range(9):
            shutil.copy(file, file.with_name(f"{file.stem}_{copy}.py"))
    nothing_there, ours_there = instructions(["", ON], scratch, larger)
    yield Figure("activation, ten times the catalog / as it is", (ours_there - nothing_there) / (ours - nothing), 1.03)


def tensorflow_import(scratch: Path) -> Iterator[Figure]:
    load = "import tensorflow as tf\ntf.ones(4)\n"
    yield _ratio("import tensorflow, on / off", ON + load, load, 1.03, scratch)


def modern_code(scratch: Path) -> Iterator[Figure]:
    """The threads of `fit` wait for each other, which moves one run's ratio by as much as the cost itself."""
    runs = [_ratio("modern fit and eager loop, on / off", ON + MODERN, MODERN, 1.03, scratch) for _ in range(5)]
    ratios = sorted(run.value for run in runs)
    yield runs[0]._replace(value=ratios[2], detail="the median of " + ", ".join(f"{each:.3f}" for each in ratios))


def shimmed_training(scratch: Path) -> Iterator[Figure]:
    ported = "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()\n"
    old = ON + "import tensorflow as tf\n"
    yield _ratio("TensorFlow 1 loop, shimmed / ported by hand", old + SESSION, ported + SESSION, 1.03, scratch)
    old = ON + FIT.format(layers="keras.layers.core", rate="lr", epochs="nb_epoch", start=START)
    ported = FIT.format(layers="keras.layers", rate="learning_rate", epochs="epochs", start=START)
    yield _ratio("Keras 2.2 fit, shimmed / ported by hand", old, ported, 1.05, scratch)


def _ratio(name: str, script: str, baseline: str, goal: float, scratch: Path) -> Figure:
    ours, theirs = instructions([script, baseline], scratch)
    return Figure(name, ours / theirs, at_most=goal, detail=f"{ours:,} / {theirs:,}")
