"""A model loads on any other Keras with its predictions, or the error names what stands in the way."""

import pytest

from tests.travel import journeys

pytestmark = pytest.mark.stack
ORDER = list(journeys.KERASES)


def obstacle(writer, file, reader):
    """What the error has to name. None if the model has to load."""
    model = file.partition(".")[0]
    if model == "grouped" and ORDER.index(reader) < ORDER.index("tf2.3"):
        return "groups=2"
    if model == "grouped" and reader == "tf2.3":
        # It loads, but this release runs it only on a GPU.
        return "grouped convolutions"
    if model == "layer_norm" and reader == "2.2.4":
        return "LayerNormalization"
    if model == "operators" and writer in ("2.10", "2.15") and ORDER.index(reader) < ORDER.index("tf2.3"):
        return "TFOpLambda"
    if model == "operators" and reader == "2.2.4":
        return "TensorFlowOpLayer" if writer.startswith("tf") else "keras.ops Multiply"
    return None


def check(reader, files):
    found, log = journeys.outcomes(reader, files)
    assert len(found) == len(files) > 0 and "so the program goes on without it" not in log, log
    wrong = {}
    for name, outcome in found.items():
        writer, file = name.split("/")
        word = obstacle(writer, file, reader)
        # Whether an earlier TensorFlow can read a folder's graphs depends on what they hold.
        if file.endswith(".folder") and outcome != "same" and ORDER.index(reader) < ORDER.index(writer):
            word = "save it under a name that ends in .h5"
        if outcome != "same" if word is None else word not in outcome:
            wrong[name] = outcome
    assert not wrong


@pytest.mark.parametrize("reader, writers", [("2.2.4", "2.15 3.16"), ("2.10", "2.2.4 2.15"), ("3.10", "2.2.4 3.16")])
def test_some_writers(reader, writers):
    models = ("dense", "bilinear", "masked_steps", "graph", "grouped")
    check(reader, [file for writer in writers.split() for file in journeys.files_of(writer) if file.stem in models])


@pytest.mark.slow
@pytest.mark.parametrize("reader", ORDER)
def test_every_writer(reader):
    check(reader, [file for writer in ORDER if writer != reader for file in journeys.files_of(writer)])
