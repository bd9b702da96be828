# stack: today tf219 python315
# reference: tf215
# fails: float_
"""No line shows an array's type, and code of either age still reuses its temporary arrays."""
import sys
import threading
import tracemalloc

import numpy as np

np.float_
with open("current.py", "w") as file:
    file.write("# compat-shims: numpy>=2\ndef chain(a):\n    return (a + 1) * 2 + 1\n")
current = __import__("current")


def scaled(values, count):
    return values / np.sqrt(count)


def keep_scaling(types):
    for _ in range(1500):
        types.add(scaled(np.ones(2, "f"), 2).dtype)
        current.chain(np.ones(2))


assert scaled(np.ones(2 * 10**6), 2).dtype == np.float64
assert {scaled(np.ones(2), 2).dtype for _ in range(1500)} == {np.dtype("d")}
types = set()
threads = [threading.Thread(target=keep_scaling, args=(types,)) for _ in range(2)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
assert types == {np.dtype("f")}

sys.settrace(lambda *event: None)
current.chain(np.ones(2))
assert scaled(np.ones(2, "f"), 2).dtype == (np.ones(2, "f") / np.sqrt(2)).dtype == np.float32
sys.settrace(None)

large = np.ones(10**6)
tracemalloc.start()
current.chain(large)
(large + 1) * 2 + 1
assert tracemalloc.get_traced_memory()[1] < 1.5 * large.nbytes
