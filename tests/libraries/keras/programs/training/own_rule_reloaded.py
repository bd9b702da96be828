# stack: today
# reference: tf210
# fails: learning_rate
"""An optimizer with an old rule goes on from its saved state, though nothing else shows the program's age."""

import numpy as np
from tensorflow import keras


class Summing(keras.optimizers.Optimizer):
    def __init__(self, name="Summing", **options):
        super().__init__(name=name, **options)

    def _create_slots(self, variables):
        for variable in variables:
            self.add_slot(variable, "sum")

    def _resource_apply_dense(self, gradient, variable):
        return variable.assign_sub(0.01 * self.get_slot(variable, "sum").assign_add(gradient))

    def get_config(self):
        return {"name": "Summing"}


x, y = np.ones((2, 2), "float32"), np.full((2, 1), 5, "float32")
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
model.compile(Summing(), keras.losses.MeanSquaredError())
model.train_on_batch(x, y)
model.save("model.h5")
loaded = keras.models.load_model("model.h5", custom_objects={"Summing": Summing})
for each in model, loaded:
    each.train_on_batch(x, y)
np.testing.assert_allclose(loaded(x), model(x), 1e-5)
