# stack: today tf215
# reference: none
# fails: never
"""Real objects have every private attribute in the table, on the versions that its row states."""
import compat_shims

compat_shims.install()

import keras
import numpy as np
import tensorflow as tf
from compat_shims import toolkit
from compat_shims._libraries.keras.shared import internals

rows = [row for row in vars(internals).values() if isinstance(row, internals.Private)]
rows += [row for slots in internals.SLOTS.values() for row in slots.values()]
due = [row for row in rows if toolkit.is_running("keras", row.versions)]
x = np.ones((2, 3), "float32")
dense = keras.layers.Dense(1)
model = keras.Sequential([keras.Input((3,)), dense])
# For each row's first owner, the objects that must have the attribute.
holders = {"layers.Layer": [dense, model], "activations.softmax": [keras.activations.softmax(tf.constant(x))]}
holders["layers.Lambda"] = [keras.layers.Lambda(abs)]
special = {}

if toolkit.is_running("keras", ">=3"):
    from keras.src.trainers.data_adapters import get_data_adapter

    class Batches(keras.utils.PyDataset):
        def __len__(self):
            return 1

        def __getitem__(self, index):
            return x, x

    class Watched(keras.Sequential):
        def evaluate(self, *args, **kwargs):
            self.keywords = tuple(kwargs)
            return super().evaluate(*args, **kwargs)

    trained = Watched([keras.Input((3,)), keras.layers.Dense(3)])
    trained.compile("sgd", "mse", metrics=["mse"])
    trained.fit(x, x, validation_data=(x, x), verbose=0)
    # A keyword that fit() passes to evaluate(), and no attribute.
    assert internals.use_cached_eval_dataset.confirmed() in trained.keywords
    due.remove(internals.use_cached_eval_dataset)

    losses_of_backend = getattr(keras.src.backend, "ops", keras.src.backend).nn
    embedding = keras.layers.Embedding(2, 1, mask_zero=True)
    generated, batched = get_data_adapter((x, x) for _ in range(3)), get_data_adapter(Batches())
    special = {
        internals.input_shape_arg: [keras.layers.Dense(1, input_shape=(3,))],
        internals.output_signature: [generated, batched],
    }
    holders.update({
        "layers.BatchNormalization": [keras.layers.BatchNormalization()],
        "layers.Dense": [dense, keras.layers.Conv1D(1, 1)],
        "layers.Attention": [keras.layers.Attention()],
        "layers.Embedding": [embedding],
        "layers.MultiHeadAttention": [keras.layers.MultiHeadAttention(1, 1)],
        "layers.Lambda": [keras.layers.Lambda(abs)],
        "Sequential": [model],
        "Function": [keras.Model(model.inputs, model.outputs)],
        "Model": [trained],
        "src.trainers.compile_utils.CompileMetrics": [trained.metrics[1]],
        "metrics.MeanMetricWrapper": [keras.metrics.MeanSquaredError()],
        "metrics.SensitivityAtSpecificity": [keras.metrics.SensitivityAtSpecificity(0.5)],
        internals.get_logits.owners.split()[0]: [losses_of_backend],
        "Optimizer": [trained.optimizer],
        "callbacks.Callback": [keras.callbacks.Callback()],
        "initializers.RandomNormal": [keras.initializers.RandomNormal(), keras.initializers.GlorotUniform()],
        "src.random.seed_generator.SeedGenerator": [keras.random.SeedGenerator(1)],
        "Variable": [dense.bias],
        "KerasTensor": [dense.output],
        "src.ops.node.Node": [dense.output],
        "src.backend.common.masking.get_keras_mask": [embedding(tf.constant([[0, 1]]))],
        "src.utils.python_utils.default": [keras.Layer.build, keras.Layer.compute_output_shape],
        internals.num_samples.owners: [get_data_adapter(x)],
        internals.first_batches.owners: [generated],
        internals.standardize_batch.owners: [batched],
    })
    holders["layers.Dense"][1].build((1, 1, 1))
    options = {"Adam": {"amsgrad": True}, "SGD": {"momentum": 0.5}, "RMSprop": {"momentum": 0.5, "centered": True}}
    for kind, slots in internals.SLOTS.items():
        optimizer = getattr(keras.optimizers, kind)(**options.get(kind, {}))
        optimizer.build(dense.weights)
        holders["optimizers." + kind] = [optimizer]
        for row in slots.values():
            assert [slot.shape for slot in row(optimizer)] == [(3, 1), (1,)], (kind, row.name)
    assert internals.own_weights(model) == [] and list(map(id, internals.own_weights(dense))) == list(map(id, dense.weights))
    assert len(due) == len([row for row in rows if "<" not in row.versions]) - 1
else:

    def old(name):
        """Written out, these names would date this program."""
        return toolkit.resolve("keras." + name)

    trained = keras.Model(model.inputs, model.outputs)
    trained.compile(old("optimizers.legacy.SGD")(), "mse", metrics=["mse"])
    trained.fit(x, x[:, :1], verbose=0)
    initializer = keras.initializers.RandomNormal()
    initializer((1,))
    adam = keras.optimizers.Adam()
    adam.build(dense.weights)
    holders.update({
        "initializers.RandomNormal": [initializer],
        "layers.MultiHeadAttention": [keras.layers.MultiHeadAttention(1, 1)],
        "layers.TextVectorization": [keras.layers.TextVectorization()],
        "Model": [trained],
        "src.backend.RandomGenerator": [old("src.backend.RandomGenerator")()],
        "src.layers.core.tf_op_layer.TFOpLambda": [old("src.layers.core.tf_op_layer.TFOpLambda")(tf.abs)],
        "optimizers.Optimizer": [adam],
        "optimizers.legacy.Nadam": [old("optimizers.legacy.Nadam")()],
        "metrics.MeanMetricWrapper": [keras.metrics.MeanSquaredError()],
        "optimizers.legacy.Optimizer": [trained.optimizer],
        "src.engine.compile_utils.MetricsContainer": [vars(trained)["compiled_metrics"]],
        "src.engine.functional.Functional": [trained],
    })

assert len(due) >= 2
for row in due:
    assert row.confirmed() == row.name
    for holder in special.get(row) or holders[row.owners.split()[0]]:
        row(holder)
assert list(internals.all_layers(model))[0] is model and dense in list(internals.all_layers(model, include_self=False))

# What only some objects have, or only other versions, is absent from the rest without complaint.
assert [row.get(object(), "absent") for row in rows] == ["absent"] * len(rows)
