"""The verdicts that `explain` gives with today's TensorFlow and Keras. One process dates many projects."""

import json
import random

import pytest

from tests.support import clutter, stacks
from tests.tools.test_check import notebook

pytestmark = pytest.mark.stack

VERDICTS = """
import json, sys
from compat_shims._tools import verdicts
from compat_shims._tools.scanner.scan import Scan

found = {}
for file in sys.argv[1:]:
    [subject] = Scan([file], lambda label, items: items).subjects()
    found[file] = {each["library"]: each for each in verdicts.of(subject)}
print(json.dumps(found))
"""
STANDALONE = "from keras.layers import LSTM\nfrom keras.models import Sequential\nmodel = Sequential([LSTM(1)])\n"
TF_KERAS = "import tensorflow as tf\nmodel = tf.keras.Sequential([tf.keras.layers.LSTM(1)])\n"
SESSION = "import tensorflow as tf\nx = tf.placeholder(tf.float32)\ntf.Session().run(x, {x: 1})\n"
READS_IF_THERE = "run = model.fit(1)\nif 'accuracy' in run.history:\n    run.history['accuracy']\n"
NEEDS_ACC = "model.fit(1).history['acc']\n"
NAMES_ACC = "model.compile('sgd', metrics=['acc'])\n"
MODERN = [
    "import keras\nimport tensorflow as tf\n"
    + STANDALONE
    + "model.compile('sgd', metrics=['accuracy'])\nmodel.fit(1)\n",
    "import keras\n" + TF_KERAS + "keras.ops.ones(1)\nmodel.fit(1)\n",
    "import keras\nimport tensorflow as tf\nwith tf.GradientTape():\n    tf.nn.dropout(tf.ones(1), 0.1)\n",
]


@pytest.fixture
def verdicts(sandbox):
    def verdicts(projects):
        for number, files in enumerate(projects):
            for name, text in files.items():
                sandbox.write(f"{number}/{name}", text)
        scripts = [f"{number}/{next(iter(files))}" for number, files in enumerate(projects)]
        return list(json.loads(sandbox.call("-c", VERDICTS, *scripts).stdout).values())

    sandbox.python = stacks.interpreter("today")
    return verdicts


def pinned(script, requirements):
    return {"main.py": script, "requirements.txt": requirements.replace(" ", "\n")}


def run_on(python, *cells):
    book = json.loads(notebook(*cells))
    book["metadata"] = {"language_info": {"name": "python", "version": python}}
    return {"main.ipynb": json.dumps(book)}


def test_which_keras_and_which_version(verdicts):
    expected = [
        ({"main.py": STANDALONE}, "Keras 3", None),
        (pinned(STANDALONE, "keras==2.3.1 tensorflow==2.3.0"), "standalone Keras", "keras>=2.3.1,<2.3.2"),
        (pinned(STANDALONE, "tensorflow-gpu==1.12"), "standalone Keras", "keras<2.4"),
        (pinned(STANDALONE, "tensorflow==2.10.1"), "tf.keras 2.x", "keras>=2.10,<2.11"),
        (pinned(STANDALONE, "tensorflow==2.18"), "Keras 3", "keras>=3.0"),
        (pinned(STANDALONE, "tensorflow<2.20 keras<3.12"), "Keras 3", "keras<3.12"),
        (pinned(TF_KERAS, "keras==2.3.1 tensorflow==1.15"), "tf.keras 1.x", "keras<2.3"),
        (pinned(TF_KERAS, "tensorflow==2.1"), "tf.keras 2.x", "keras<2.3"),
        (pinned(TF_KERAS, "tensorflow==2.3"), "tf.keras 2.x", "keras>=2.4,<2.5"),
        (pinned(STANDALONE + READS_IF_THERE, "keras==2.2.4"), "standalone Keras", "keras>=2.2.4,<2.2.5"),
        ({"main.py": MODERN[0] + READS_IF_THERE.replace("accuracy", "acc")}, "Keras 3", None),
        ({"main.py": MODERN[0] + NEEDS_ACC + NAMES_ACC}, "standalone Keras", "keras<2.3"),
        ({"main.py": MODERN[0] + NAMES_ACC + NEEDS_ACC}, "Keras 3", None),
        (pinned(MODERN[1], "keras==2.2.4 tensorflow==1.15"), "Keras 3", "keras>=3.0"),
        (
            {"main.py": TF_KERAS + "tf.set_random_seed(0)\nfrom keras.utils import to_categorical"},
            "tf.keras 1.x",
            "keras<2.3",
        ),
        ({"main.py": STANDALONE + "from keras.layers import CuDNNLSTM"}, "Keras 2", "keras<2.13"),
        (run_on("3.6.9", STANDALONE), "Keras 2", "keras<3.0"),
        (run_on("3.7.0", STANDALONE, "model.save('best.keras')"), "Keras 3", None),
        (run_on("3.11.2", "%tensorflow_version 1.x", TF_KERAS), "tf.keras 1.x", "keras<2.3"),
    ]
    found = [each["keras"] for each in verdicts([files for files, _, _ in expected])]
    assert [(each["keras"]["name"], each["era"]) for each in found] == [row[1:] for row in expected]


def test_which_execution_mode(verdicts):
    export = "import sys\nif sys.argv[1:]:\n    tf.Session().run(tf.placeholder(tf.float32))\n"
    expected = [
        ({"main.py": SESSION}, "graph", "older"),
        ({"main.py": TF_KERAS + "tf.set_random_seed(0)\nmodel.compile('sgd')\nmodel.fit(1)"}, "eager", "older"),
        ({"main.py": MODERN[2] + export}, "eager", "conflict"),
        (pinned(MODERN[1], "tensorflow==1.15"), "eager", "current"),
    ]
    found = [each["tensorflow"] for each in verdicts([files for files, _, _ in expected])]
    assert [(each["mode"]["name"], each["age"]) for each in found] == [row[1:] for row in expected]


def test_dead_code_look_alikes_and_unused_files_do_not_move_the_verdict(verdicts):
    rng = random.Random(0)
    plain = [
        {
            "main.py": script + "from app import net\nnet.build()\n",
            "app/__init__.py": "",
            "app/net.py": "def build():\n    pass\n",
        }
        for script in MODERN
    ]
    cluttered = [clutter.added_to(plain[number % 3], rng, clutter.TENSORFLOW_AND_KERAS) for number in range(150)]
    found = [
        [
            (each["era"], each["age"], (each["keras"] or each["mode"])["name"])
            for each in (both["keras"], both["tensorflow"])
        ]
        for both in verdicts(plain + cluttered)
    ]
    moved = {3 + number: each for number, each in enumerate(found[3:]) if each != found[number % 3]}
    assert not moved, moved
