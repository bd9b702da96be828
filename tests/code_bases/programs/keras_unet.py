# title: keras-unet
# package: keras-unet==0.1.2
# home needs: matplotlib==3.2.2 cycler==0.11.0 kiwisolver==1.4.5 pyparsing==3.1.4 python-dateutil==2.9.0.post0
# home: tf115
# stack: today
# runs: A U-Net with attention trains on augmented images with the package's loss and metrics, saves, loads and predicts, with its era stated
# first try: Other numbers

# Nothing here says which moving statistics are meant, so the shims warn and ask for this line.
# compat-shims: keras<2.3
from keras.models import load_model
from keras.optimizers import SGD
from keras_unet.losses import jaccard_distance
from keras_unet.metrics import iou, iou_thresholded
from keras_unet.models import custom_unet, vanilla_unet
from keras_unet.utils import get_augmented
from outcome import keep, made_up, made_up_weights

x, y = made_up("images", (4, 16, 16, 1)), (made_up("masks", (4, 16, 16, 1)) > 0).astype("float32")
vanilla = vanilla_unet((44, 44, 1), filters=2, num_layers=2)
vanilla.set_weights(made_up_weights(vanilla.get_weights()))
keep("the original U-Net's prediction", vanilla.predict(made_up("large", (1, 44, 44, 1))))

model = custom_unet((16, 16, 1), filters=2, num_layers=2, dropout=0.0, use_attention=True)
model.set_weights(made_up_weights(model.get_weights()))
keep("first prediction", model.predict(x))
model.compile(SGD(lr=0.01, momentum=0.99), jaccard_distance, metrics=[iou, iou_thresholded])
batches = get_augmented(x, y, batch_size=2, data_gen_args={"horizontal_flip": True, "vertical_flip": True})
history = model.fit_generator(batches, steps_per_epoch=2, epochs=2, validation_data=(x, y), verbose=0).history
for name, values in sorted(history.items()):
    keep(name, values)
model.save("model.h5")
keep("prediction after loading", load_model("model.h5", compile=False).predict(x))
