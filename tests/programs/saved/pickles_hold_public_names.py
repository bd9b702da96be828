# stack: today
# reference: none
# fails: has no attribute 'contrib'
"""A pickle of a stand-in names no private module, and opens in a process that has done nothing else."""
import os
import pickle
import subprocess
import sys

import numpy as np
import tensorflow as tf

hparams = tf.contrib.training.HParams(rate=0.5)
things = {
    "hparams": hparams,
    "vocabulary": tf.contrib.learn.preprocessing.VocabularyProcessor(2).fit(["a b"]),
    "output": tf.contrib.seq2seq.BasicDecoderOutput(1, 2),
    "function": np.asscalar,
    "meaning": tf.keras.activations.hard_sigmoid,
}
for protocol in (2, pickle.HIGHEST_PROTOCOL):
    data = pickle.dumps(things, protocol)
    assert b"compat_shims._" not in data and b"compat_shims.saved.tensorflow.contrib.training" in data, data
    assert type(pickle.loads(data)["hparams"]) is type(hparams)
# A function that we only wrap is the library's own.
assert b"compat_shims" not in pickle.dumps([tf.keras.activations.get, tf.keras.Model.fit])

READER = """
import pickle, sys
import numpy as np
things = pickle.load(sys.stdin.buffer)
assert things["hparams"].rate == 0.5 and things["output"].sample_id == 2 and things["function"](np.array([7])) == 7
assert [row.tolist() for row in things["vocabulary"].transform(["b a"])] == [[2, 1]]
np.testing.assert_allclose(things["meaning"](np.array([1.0])), [0.7], rtol=1e-6)
"""
for mode in ("on", "off"):
    subprocess.run([sys.executable, "-c", READER], input=data, env=dict(os.environ, COMPAT_SHIMS=mode), check=True)
