# title: tabnet
# package: tabnet==0.1.6
# home: tf23
# stack: today
# runs: A classifier on feature columns and a regressor train, save, load, predict and give their masks
# first try: Other numbers

import tabnet
import tensorflow as tf
from outcome import keep, made_up, made_up_weights

table, names = made_up("table", (8, 3)), ["length", "width", "depth"]
sizes = dict(feature_dim=8, output_dim=4, num_decision_steps=2, sparsity_coefficient=0.01)


def check(name, make, loss, x, y):
    model, batches = make(), tf.data.Dataset.from_tensor_slices((x, y)).batch(4)
    first, _ = next(iter(batches))
    model(first)
    model.set_weights(made_up_weights(model.get_weights()))
    rate = tf.keras.optimizers.schedules.ExponentialDecay(0.01, decay_steps=2, decay_rate=0.9)
    model.compile(tf.keras.optimizers.Adam(rate), loss)
    history = model.fit(batches, epochs=3, validation_data=batches, verbose=0).history
    keep(name + " losses", [history["loss"], history["val_loss"]])
    model.save_weights(name + "/weights")
    loaded = make()
    loaded.load_weights(name + "/weights")
    keep(name + " after loading", loaded(first).numpy())
    return loaded


def regressor():
    return tabnet.TabNetRegressor(None, 1, num_features=3, norm_type="batch", **sizes)


def classifier():
    return tabnet.TabNetClassifier([tf.feature_column.numeric_column(name) for name in names], 2, **sizes)


check("regressor", regressor, "mse", table, made_up("y", (8, 1)))
model = check("classifier", classifier, "categorical_crossentropy", dict(zip(names, table.T)), tf.one_hot([0, 1] * 4, 2))
keep("mask", model.tabnet.aggregate_feature_selection_mask.numpy())
