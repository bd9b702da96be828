# title: bert-for-tf2
# package: bert-for-tf2==0.14.9
# needs: params-flow==0.8.2 py-params==0.10.2 tqdm==4.64.1
# home: tf23
# stack: today
# runs: BERT, and ALBERT with adapters, are fine-tuned, save, load and predict
# first try: ?

import numpy as np
from bert import BertModelLayer
from outcome import keep, made_up_weights
from tensorflow import keras

tokens, labels = np.array([[1, 4, 5, 2, 0], [1, 6, 2, 7, 2], [1, 3, 2, 0, 0], [1, 7, 7, 4, 2]]), np.array([0, 1, 1, 0])
sizes = dict(vocab_size=8, hidden_size=8, num_layers=2, num_heads=2, intermediate_size=6, max_position_embeddings=6)


def classifier(options):
    encoder = BertModelLayer(name="bert", hidden_dropout=0.0, attention_dropout=0.0, **sizes, **options)
    inputs = keras.layers.Input((5,), dtype="int32")
    first = keras.layers.Lambda(lambda states: states[:, 0, :])(encoder(inputs))
    model = keras.Model(inputs, keras.layers.Dense(2)(first))
    model.build(input_shape=(None, 5))
    encoder.apply_adapter_freeze()
    model.compile(keras.optimizers.Adam(0.01), keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    return model


for name, options in [("bert", {"mask_zero": True}), ("albert", dict(shared_layer=True, embedding_size=4, adapter_size=2))]:
    model = classifier(options)
    model.set_weights(made_up_weights(model.get_weights()))
    keep(name + " first prediction", model.predict(tokens))
    keep(name + " losses", model.fit(tokens, labels, batch_size=2, epochs=3, shuffle=False, verbose=0).history["loss"])
    model.save_weights("weights.h5")
    loaded = classifier(options)
    loaded.load_weights("weights.h5")
    keep(name + " after loading", loaded.predict(tokens))
