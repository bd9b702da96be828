# stack: today
# reference: today
# fails: never
"""What modern code saves holds nothing of ours."""
import zipfile

import keras
import numpy as np

image = np.array([0.0, 4.0]).reshape(1, 1, 2, 1)
upsampling = keras.layers.UpSampling2D((1, 2), interpolation="bilinear")
model = keras.Sequential([keras.Input((1, 2, 1)), upsampling, keras.layers.Activation("hard_sigmoid")])
model.save("model.keras")
description = zipfile.ZipFile("model.keras").read("config.json").decode()
assert "compat_shims" not in description and '"activation": "hard_sigmoid"' in description
np.testing.assert_allclose(np.ravel(keras.models.load_model("model.keras")(image)), [1 / 2, 2 / 3, 1, 1], rtol=1e-6)
