"""Time a TensorFlow 1 training loop under the shims against the same program ported to tf.compat.v1.

    python scripts/tensorflow_1_loop_time.py

Run it with an interpreter that has TensorFlow 2 and can import compat_shims. It exits with 1 above the goal.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

GOAL = 1.03
ROUNDS = 60
HEADS = {
    "shimmed": "import compat_shims\nimport tensorflow as tf\n",
    "ported": "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()\n",
}
# The model is tiny, so that whatever Python adds to a step shows.
PROGRAM = """
import sys, time
import numpy as np

x = tf.placeholder(tf.float32, [None, 32])
hidden = tf.nn.dropout(tf.nn.relu(tf.matmul(x, tf.get_variable("w", [x.shape[1].value, 32]))), 0.9)
loss = tf.reduce_mean(tf.square(hidden - x))
train = tf.train.AdamOptimizer().minimize(loss)
batch = np.ones((16, 32), "float32")
with tf.Session(config=tf.ConfigProto(inter_op_parallelism_threads=1, intra_op_parallelism_threads=1)) as sess:
    sess.run(tf.global_variables_initializer())
    for _ in sys.stdin:
        start = time.process_time()
        for _ in range(200):
            sess.run([train, loss], {x: batch})
        print(time.process_time() - start, flush=True)
"""


def start(folder: str, name: str) -> Any:
    file = Path(folder, name + ".py")
    file.write_text(HEADS[name] + PROGRAM)
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, str(file)], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0)


def seconds(process: Any) -> float:
    process.stdin.write(b"\n")
    return float(process.stdout.readline())


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        shimmed, ported = start(folder, "shimmed"), start(folder, "ported")
        # They take turns, so that the machine's other load falls on both alike.
        ratios = sorted(seconds(shimmed) / seconds(ported) for _ in range(ROUNDS))
        for process in (shimmed, ported):
            process.communicate()
    low, median, high = (ratios[ROUNDS * quarter // 4] for quarter in (1, 2, 3))
    print(f"shimmed / ported CPU time: median {median:.3f}, quartiles {low:.3f} to {high:.3f}")
    return int(median > GOAL)


if __name__ == "__main__":
    sys.exit(main())
