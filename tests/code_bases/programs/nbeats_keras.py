# title: nbeats-keras
# package: nbeats-keras==1.8.0
# home: tf210
# stack: today
# runs: N-BEATS with all three kinds of block, shared weights and outside series trains, saves, loads and predicts, with its era stated
# first try: Stopped

# Nothing here is old, and safe mode gives only old code its own Lambda layers back.
# compat-shims: keras<3
from nbeats_keras.model import NBeatsNet, smape_loss
from outcome import keep, made_up, made_up_weights

x, y = [made_up("past", (8, 6, 1)), made_up("weather", (8, 6, 1))], made_up("future", (8, 2, 1))
model = NBeatsNet(
    exo_dim=1,
    backcast_length=6,
    forecast_length=2,
    stack_types=(NBeatsNet.TREND_BLOCK, NBeatsNet.SEASONALITY_BLOCK, NBeatsNet.GENERIC_BLOCK),
    nb_blocks_per_stack=2,
    thetas_dim=(2, 4, 3),
    share_weights_in_stack=True,
    hidden_layer_units=4,
)
for layer in model.models["backcast"].layers + model.layers:
    layer.set_weights(made_up_weights(layer.get_weights()))
model.compile(loss="mae", optimizer="adam", metrics=[smape_loss])
history = model.fit(x, y, validation_data=(x, y), batch_size=4, epochs=3, shuffle=False, verbose=0).history
for name, values in sorted(history.items()):
    keep(name, values)
keep("backcast", model.predict(x, return_backcast=True))
model.save("model.h5")
keep("forecast after loading", NBeatsNet.load("model.h5", {"smape_loss": smape_loss}).predict(x))
