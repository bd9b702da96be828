# title: OpenNMT-tf
# package: OpenNMT-tf==1.25.3
# stack needs: pyyaml==6.0.2
# home: tf115
# stack: today-extras
# runs: A tiny Transformer trains, saves, loads and translates with a beam
# first try: Stopped

from pathlib import Path

import opennmt as onmt
import tensorflow as tf
from outcome import keep, made_up_weights

words = ["<blank>", "<s>", "</s>", "a", "b", "c"]
Path("vocab.txt").write_text("\n".join(words) + "\n")
Path("source.txt").write_text("a b c\nb c\n")
Path("target.txt").write_text("c b a\nc b\n")
config = {
    "model_dir": "run",
    "data": {
        "train_features_file": "source.txt",
        "train_labels_file": "target.txt",
        "source_words_vocabulary": "vocab.txt",
        "target_words_vocabulary": "vocab.txt",
    },
    "params": {"optimizer": "LazyAdamOptimizer", "learning_rate": 0.01, "beam_width": 2, "maximum_iterations": 4},
    "train": {"batch_size": 2, "bucket_width": None, "sample_buffer_size": 0, "train_steps": 3},
    "infer": {"with_scores": True},
}


class MadeUpWeights(tf.train.SessionRunHook):
    def after_create_session(self, session, coord):
        weights = tf.trainable_variables()
        for variable, value in zip(weights, made_up_weights(session.run(weights))):
            variable.load(value, session)


class Model(onmt.models.Transformer):
    def __init__(self):
        inputters = [onmt.inputters.WordEmbedder(side + "_words_vocabulary", 8) for side in ("source", "target")]
        super().__init__(*inputters, 1, 8, 2, 8, dropout=0, attention_dropout=0, relu_dropout=0)


Path("run").mkdir()
model = Model()
model.initialize(config["data"], params=config["params"])
estimator = tf.estimator.Estimator(onmt.estimator.make_model_fn(model), "run", params=config["params"])
examples = onmt.estimator.make_input_fn(model, tf.estimator.ModeKeys.TRAIN, 2, "source.txt", "target.txt")
estimator.train(examples, [MadeUpWeights()], steps=3)
keep("output layer", tf.train.load_variable("run", "transformer/decoder/dense/kernel"))

onmt.Runner(Model(), config).infer("source.txt", "translations.txt")
lines = [line.split("|||") for line in Path("translations.txt").read_text().splitlines()]
keep("scores after loading", [float(score) for score, _ in lines])
keep("translations", [[*words, "<unk>"].index(word) for _, text in lines for word in text.split()], 0)
