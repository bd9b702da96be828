"""How the time of `fix` grows with the edits in one file, and with the cells of one notebook."""

import json
from pathlib import Path
from typing import Iterator, List

from benchmarks.figures import Figure
from benchmarks.scanning import seconds

_HEAD = "import numpy as np\nimport tensorflow as tf\nimport keras\n"
# One for each stage of the rewriter: a moved name, a keyword, a method, an import and a builtin.
_EDITED = [
    "x{0} = tf.placeholder(tf.float32, [None, {0}])",
    "optimizer{0} = keras.optimizers.SGD(lr=0.{0})",
    "model{0} = keras.Sequential(); model{0}.fit_generator(batches, epochs={0})",
    "from keras.layers.core import Dense as Dense{0}",
    "count{0} = np.int({0})",
]


def statements(count: int) -> List[str]:
    return [_EDITED[number % len(_EDITED)].format(number) + "\n" for number in range(count)]


def as_script(count: int) -> str:
    return _HEAD + "".join(statements(count))


def as_notebook(count: int) -> str:
    cells = [_HEAD, *("%matplotlib inline\nimport tensorflow as tf\n" + each for each in statements(count))]
    rows = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": rows, "metadata": {}, "nbformat": 4, "nbformat_minor": 2}, indent=1)


def growth(scratch: Path) -> Iterator[Figure]:
    """Importing TensorFlow takes most of a short run, so the figure is what a further edit costs, late and early."""
    for unit, name, make, step in [("edits", "long.py", as_script, 2500), ("cells", "long.ipynb", as_notebook, 1500)]:
        times = []
        for count in (len(_EDITED), step, 2 * step):
            (scratch / name).write_text(make(count))
            times.append(seconds(scratch, "-m", "compat_shims", "fix", name))
        few, some, many = times
        detail = f"{few:.1f} s for {len(_EDITED)}, {some:.1f} s for {step}, {many:.1f} s for {2 * step}"
        yield Figure(
            f"fix, time for the second {step} {unit} / the first", (many - some) / (some - few), 2, detail=detail
        )
