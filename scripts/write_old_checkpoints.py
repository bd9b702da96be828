"""Write the checkpoints and adapted models that old_checkpoints.py loads, and record what they compute.

Run it once with the interpreter of each of the stacks tf22 and tf215, without the shims:

    STACK/bin/python scripts/write_old_checkpoints.py
"""

import json
import os
import sys
from typing import Any, Dict

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
DATA = os.path.join(ROOT, "tests/libraries/keras/programs/restoring/data")
sys.path.insert(0, DATA)
os.chdir(DATA)

import saved_objects as objects  # noqa: E402
import tensorflow as tf  # noqa: E402
from saved_objects import NUMBERS, TEXTS, X, step  # noqa: E402


def resumed(name: str, model: Any, optimizer: Any) -> Any:
    """Saves after two steps, and returns the predictions before and after another."""
    step(model, optimizer)
    step(model, optimizer)
    checkpoint = tf.train.Checkpoint(model=model, optimizer=optimizer, epoch=tf.Variable(5))
    tf.train.CheckpointManager(checkpoint, name, 1).save()
    before = model(X)
    step(model, optimizer)
    return [before, model(X)]


def tensorflow_2_2() -> Dict[str, Any]:
    keras = tf.keras
    words = keras.layers.experimental.preprocessing.TextVectorization(output_sequence_length=3)
    words.adapt(TEXTS.astype(str))
    model = keras.Sequential([keras.Input((1,), dtype="string"), words, keras.layers.Embedding(9, 1)])
    model.save_weights("tf22_words/weights")
    return {
        "tf22_words": [model(tf.constant(TEXTS))],
        "tf22_nested": resumed("tf22_nested", objects.nested(False), keras.optimizers.RMSprop(0.01, 0.8, 0.5)),
        "tf22_net": resumed("tf22_net", objects.Net(), keras.optimizers.Adam(0.05)),
    }


def tensorflow_2_15() -> Dict[str, Any]:
    optimizers = tf.keras.optimizers
    numeric, textual = objects.numeric(True), objects.textual()
    numeric.save_weights("numeric/weights")
    numeric.save("numeric.h5")
    numeric.save("numeric.keras")
    textual.save("textual.keras")
    textual.save("textual", save_traces=False)
    return {
        "nested": resumed("nested", objects.nested(), optimizers.SGD(0.1, 0.9)),
        "net": resumed("net", objects.Net(), optimizers.Adam(0.05)),
        "holder": resumed("holder", objects.Holder(), optimizers.legacy.Nadam(0.05)),
        "numeric": [numeric(NUMBERS)],
        "textual": [textual(objects.texts())],
    }


def main() -> None:
    write = {"2.2": tensorflow_2_2, "2.15": tensorflow_2_15}[tf.__version__.rpartition(".")[0]]
    recorded = {}
    if os.path.exists("predictions.json"):
        with open("predictions.json") as file:
            recorded = json.load(file)
    for name, values in write().items():
        recorded[name] = [each.numpy().astype(float).round(6).ravel().tolist() for each in values]
    with open("predictions.json", "w") as file:
        file.write("{\n" + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in recorded.items()) + "\n}\n")


if __name__ == "__main__":
    main()
