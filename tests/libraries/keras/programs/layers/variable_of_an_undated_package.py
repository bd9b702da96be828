# stack: today
# reference: tf215
# fails: AssertionError
"""An installed layer's tf.Variable is one of its weights, or else the user is told that it is not."""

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
