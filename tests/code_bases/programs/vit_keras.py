# title: vit-keras
# package: vit-keras==0.1.2
# wheel: home
# needs: tensorflow-addons==0.23.0 validators==0.22.0 typeguard==2.13.3
# home needs: opencv-python-headless==4.5.5.64
# stack needs: opencv-python-headless==5.1.0.95
# home: tf215
# stack: today
# runs: A small vision transformer trains, saves, loads, predicts and draws its attention, with its era stated
# first try: Stopped

# Nothing proves the age of the package, so the shims warn of its variables and ask for this line.
# compat-shims: keras<3
import tensorflow as tf
from outcome import keep, made_up, made_up_weights
from vit_keras import visualize, vit

images, labels = made_up("images", (4, 16, 16, 3), 127) + 128, tf.constant([0, 1, 2, 1])
x = vit.preprocess_inputs(images.copy())
sizes = dict(image_size=16, patch_size=4, num_layers=2, hidden_size=8, num_heads=2, mlp_dim=6, representation_size=4)
model = vit.build_model(name="small", classes=3, dropout=0.0, activation="softmax", **sizes)
model.set_weights(made_up_weights(model.get_weights()))
keep("first prediction", model.predict(x))
model.compile(tf.keras.optimizers.Adam(0.01), "sparse_categorical_crossentropy", metrics=["accuracy"])
history = model.fit(x, labels, batch_size=2, epochs=3, shuffle=False, verbose=0).history
keep("history", [history["loss"], history["accuracy"]])
model.save("model.h5")
loaded = tf.keras.models.load_model("model.h5")
keep("prediction after loading", loaded.predict(x))
keep("attention", visualize.attention_map(loaded, images[0].astype("uint8")), 1e-2)
