# title: tf-explain
# package: tf-explain==0.3.1
# home needs: opencv-python-headless==4.5.5.64
# stack needs: opencv-python-headless==5.1.0.95
# home: tf210
# stack: today
# runs: Six methods explain a small network, which trains with the Grad-CAM callback, saves and loads, with its era stated
# first try: Other numbers
# compat-shims: tensorflow>=2.0,<2.11

import numpy as np
import tensorflow as tf
from outcome import keep, made_up, made_up_weights
from tf_explain import core
from tf_explain.callbacks.grad_cam import GradCAMCallback

x, y = (made_up("images", (4, 8, 8, 3)) + 1) / 2, np.eye(2, dtype="float32")[[0, 1, 1, 0]]
model = tf.keras.Sequential(
    [
        tf.keras.layers.Conv2D(4, 3, activation="relu", input_shape=(8, 8, 3), name="features"),
        tf.keras.layers.MaxPool2D(),
        tf.keras.layers.Flatten(),
        tf.keras.layers.Dense(2, activation="softmax"),
    ]
)
model.set_weights(made_up_weights(model.get_weights()))
model.compile("adam", "categorical_crossentropy")
callback = GradCAMCallback((x, y), class_index=0, layer_name="features", output_dir="logs")
keep("losses", model.fit(x, y, epochs=2, callbacks=[callback], verbose=0).history["loss"])
model.save("model.h5")
model, data = tf.keras.models.load_model("model.h5"), (x, y)

# The pictures are bytes, so the last bit of a float can move a value by one step of its colour map.
keep("activations", core.ExtractActivations().explain(data, model, ["features"]), 0.02)
keep("gradients", core.VanillaGradients().explain(data, model, 1), 0.02)
keep("gradients times inputs", core.GradientsInputs().explain(data, model, 1), 0.02)
keep("integrated gradients", core.IntegratedGradients().explain(data, model, 1, n_steps=3), 0.02)
keep("occlusion", core.OcclusionSensitivity().explain((x[:1], None), model, 1, patch_size=4), 0.02)
keep("Grad-CAM", core.GradCAM().explain(data, model, 1), 0.02)
