"""Compares what each named function of a program returns with what it returned on the reference stack.

To record those values again, run the program there with RECORD=1.
"""
import json
import os
import sys
import traceback

import numpy as np

_functions = []


def check(function):
    _functions.append(function)
    return function


def wave(*shape):
    return np.sin(1.0 + 1.7 * np.arange(np.prod(shape))).reshape(shape).astype("float32")


def fill(model):
    """Weights that depend only on their shape and place; variances stay positive."""
    weights = model.get_weights()
    model.set_weights([0.5 * np.roll(wave(*w.shape), at) + (w.ndim == 1) * 0.6 for at, w in enumerate(weights)])
    return model


def plain(value):
    if isinstance(value, (list, tuple)):
        return [plain(each) for each in value]
    if hasattr(value, "numpy") or isinstance(value, (np.ndarray, np.generic, float)):
        return np.round(np.asarray(value, "float64"), 6).ravel().tolist()
    return value


def compare(found, expected):
    if isinstance(expected, list) and expected and all(isinstance(each, float) for each in expected):
        np.testing.assert_allclose(found, expected, rtol=2e-4, atol=2e-5)
    elif isinstance(expected, list):
        assert len(found) == len(expected), (found, expected)
        for pair in zip(found, expected):
            compare(*pair)
    else:
        assert found == expected, (found, expected)


def run(name):
    path = os.path.join(os.path.dirname(__file__), name + ".json")
    is_recording = bool(os.environ.get("RECORD"))
    expected = {}
    if os.path.exists(path):
        with open(path) as file:
            expected = json.load(file)
    failed = []
    for function in _functions:
        if sys.argv[1:] and function.__name__ not in sys.argv[1:]:
            continue
        try:
            found = plain(function())
            if is_recording:
                expected[function.__name__] = found
            compare(found, expected[function.__name__])
        except Exception:
            print("FAILED", function.__name__, traceback.format_exc(limit=-6), flush=True)
            failed.append(function.__name__)
    if is_recording:
        with open(path, "w") as file:
            file.write("{\n" + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in expected.items()) + "\n}\n")
    assert not failed, failed
