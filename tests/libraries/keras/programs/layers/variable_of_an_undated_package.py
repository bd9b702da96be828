# stack: today
# reference: tf215
# fails: AssertionError
"""An installed layer's tf.Variable is one of its weights, or else the user is told that it is not."""

import importlib
import logging.handlers
import pathlib
import sys

package = pathlib.Path("site-packages", "tokens")
package.mkdir(parents=True)
(package / "__init__.py").write_text(
    """import tensorflow as tf

class Token(tf.keras.layers.Layer):
    def build(self, shape):
        self.token = tf.Variable([1.0])

class Counter(tf.keras.layers.Layer):
    def build(self, shape):
        self.count = tf.Variable(0, trainable=False)
"""
)
sys.path.insert(0, str(package.parent.resolve()))
import tokens

log = logging.handlers.BufferingHandler(100)
logging.getLogger("compat_shims").addHandler(log)
token, counter = tokens.Token(), tokens.Counter()
token.build((None, 1))
counter.build((None, 1))
said = " ".join(record.getMessage() for record in log.buffer)
print(said)
assert token.weights or "tokens.Token keeps a trainable tf.Variable" in said
assert "Counter" not in said

# A package that needs Keras 2 shows that this program ran on it, and so gets its weights in that order.
(package.parent / "old_blocks.py").write_text(
    """import tensorflow as tf

class Block(tf.keras.layers.Layer):
    def __init__(self):
        super().__init__()
        self.norm, self.dense = tf.keras.layers.BatchNormalization(), tf.keras.layers.Dense(3)

    def call(self, x):
        return self.dense(self.norm(x, training=tf.keras.backend.learning_phase()))
"""
)
importlib.invalidate_caches()
import old_blocks
import tensorflow as tf

features = tf.keras.Input((2,))
model = tf.keras.Model(features, old_blocks.Block()(features))
assert [each.shape for each in model.get_weights()] == [(2,), (2,), (2, 3), (3,), (2,), (2,)]
