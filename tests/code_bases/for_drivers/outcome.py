"""What a driver imports to leave its results behind. It names no framework, so it gives no sign of the driver's age."""

import json
import os
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import numpy as np


def made_up(name, shape, scale=1.0):
    """The same float32 values between -scale and scale on every stack."""
    generator = np.random.RandomState(zlib.crc32(name.encode()))
    return np.asarray(generator.uniform(-scale, scale, shape), "float32")


def made_up_weights(arrays):
    """Each array's successor depends on its position and shape. Vectors are positive, since some are variances."""
    weights = []
    for position, array in enumerate(arrays):
        values = made_up(str(position), array.shape)
        inputs = np.prod(array.shape[:-1])
        weights.append(values * np.sqrt(3 / inputs) if array.ndim > 1 else 0.5 + values / 4)
    return [np.asarray(new, old.dtype) for new, old in zip(weights, arrays)]


def keep(name, value, tolerance=1e-3):
    """The two stacks have to agree on these numbers, to that share of the largest of them."""
    _append({"name": name, "value": np.asarray(value, "float64").tolist(), "tolerance": tolerance})


def run_tests(*arguments):
    """Run the code base's own tests under pytest, and keep the names of those that pass."""
    subprocess.call([sys.executable, "-m", "pytest", "-q", "--tb=short", "--junitxml=tests.xml", *arguments])
    for case in ElementTree.parse("tests.xml").iter("testcase"):
        if not any(part.tag in ("failure", "error", "skipped") for part in case):
            _append({"passed": "{}.{}".format(case.get("classname"), case.get("name"))})


def _append(record):
    with open(os.environ["OUTCOME_FILE"], "a", encoding="utf-8") as file:
        print(json.dumps(record), file=file)
